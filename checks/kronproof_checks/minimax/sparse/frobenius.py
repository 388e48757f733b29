"""Ours: the divergence of two sparse Gaussian laws, by Frobenius norms and without RIP.

It proves Lemmas 4 and 5, and it is the step from the sharpened Theorem 1 to Theorems 2 and 3.
"""

from kronproof import chain, use
from kronproof_checks.minimax.sparse import covariance as pair
from kronproof_checks.minimax.sparse import supports
from kronproof_checks.minimax.sparse.covariance import covariance, difference, twice_jeffreys
from kronproof_checks.minimax.sparse.supports import EACH_SUPPORT, each_support, over_supports
from kronproof_checks.minimax.sums import termwise

claim = pair.two.section("49.repaired", vars={"A B": "matrix(M, M)"}).claim
claim(
    ".resolvent",
    chain("trace((inverse(B) - inverse(A))*(A - B))")
    .eq("trace(inverse(B)*(A - B)*inverse(A)*(A - B))")
    .le("norm(inverse(B)*(A - B))*norm(inverse(A)*(A - B))")
    .le("spectral_norm(inverse(B))*spectral_norm(inverse(A))*norm(A - B)^2"),
    given=["det(A) != 0", "det(B) != 0"],
)
claim(
    ".covariances",
    chain(f"norm{difference()}")
    .eq("sigma_a^2*norm((F - G)*F.T + G*(F - G).T)")
    .le("sigma_a^2*(norm(F) + norm(G))*norm(F - G)")
    .eq("2*sigma_a^2*sqrt(s)*norm(F - G)"),
    given=pair.UNIT,
)
resolvent = use(".resolvent", A=covariance("F"), B=covariance("G"))
claim(
    ".divergence",
    chain(twice_jeffreys())
    .le(f"{pair.INVERSE2}*{pair.INVERSE}*norm{difference()}^2", uses=[resolvent])
    .le(f"norm{difference()}^2/sigma^4", uses=pair.BY_THE_NOISE)
    .le("4*(sigma_a/sigma)^4*s*norm(F - G)^2", uses=[".covariances"]),
    given=pair.UNIT,
)

# Two dictionaries, on every support.
claim = supports.general.section("49.repaired").claim
F, G = "(D_l*Ss[n])", "(D_rival*Ss[n])"
SLOPE, APART = "4*(sigma_a/sigma)^4*s", "norm((D_l - D_rival)*Ss[n])^2"
DIVERGENCE, MOST = over_supports(twice_jeffreys(F, G)), f"{SLOPE}*supports*share*q"
BALANCED = ["share >= 0", *supports.SELECTIONS, supports.BALANCED]
UNIT = ["unit_columns(D_l)", "unit_columns(D_rival)"]
TWO_MEMBERS = [*BALANCED, *UNIT, "norm(D_l - D_rival)^2 <= q"]
INVERTIBLE = " and ".join(each_support(f"det{covariance(D)} != 0") for D in (F, G))
claim(".invertible", INVERTIBLE)
claim(".atoms", "unit_columns(D_l*S)", given=["unit_columns(D_l)", "selection(S)"])
SCATTER, SAMPLED = over_supports("Ss[n]*Ss[n].T"), over_supports("norm(Delta*Ss[n])^2")
claim(".total", f"{SAMPLED} == trace(Delta.T*Delta*{SCATTER})")
atoms = [use(".atoms", D_l=D, S="Ss[n]") for D in ("D_l", "D_rival")]
claim(
    ".terms",
    f"{twice_jeffreys(F, G)} <= {SLOPE}*{APART}",
    for_all=EACH_SUPPORT,
    given=[supports.SELECTIONS[0], *UNIT],
    uses=[*atoms, use(".divergence", F=F, G=G)],
)
terms = termwise(twice_jeffreys(F, G), "Sum <=", f"{SLOPE}*{APART}", EACH_SUPPORT)
total = use(".total", Delta="D_l - D_rival")
claim(
    ".mean",
    f"{DIVERGENCE} <= {MOST}",
    given=TWO_MEMBERS,
    uses=[".invertible", ".terms", terms, total],
)
