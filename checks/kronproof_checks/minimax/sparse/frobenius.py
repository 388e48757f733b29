"""Ours: the divergence of two sparse Gaussian laws, by Frobenius norms and without RIP.

It proves Lemmas 4 and 5, and it is the step from the sharpened Theorem 1 to Theorems 2 and 3.
There are `supports` supports, all equally likely, by (23) or by (24). Ss[n] picks the columns of
support n, sample i has the support pick[i], and its nonzero coefficients are column i of Z.
"""

from functools import partial

from sympy import Symbol

from kronproof import Use, chain, use
from kronproof_checks.minimax import channel
from kronproof_checks.minimax.setting import paper
from kronproof_checks.minimax.sparse import covariance as pair
from kronproof_checks.minimax.sparse.covariance import covariance, difference, twice_jeffreys
from kronproof_checks.minimax.sums import termwise

claim = partial(paper.claim, vars=pair.TYPES | dict.fromkeys("AB", "matrix(M, M)"), case=pair.CASE)

claim("49.repaired.definite", f"det{covariance()} != 0")
DEFINITE: list[str | Use] = ["49.repaired.definite", use("49.repaired.definite", {"F": "G"})]
claim(
    "49.repaired.resolvent",
    chain("trace((inverse(B) - inverse(A))*(A - B))")
    .eq("trace(inverse(B)*(A - B)*inverse(A)*(A - B))")
    .le("norm(inverse(B)*(A - B))*norm(inverse(A)*(A - B))")
    .le("spectral_norm(inverse(B))*spectral_norm(inverse(A))*norm(A - B)^2"),
    given=["det(A) != 0", "det(B) != 0"],
)
claim(
    "49.repaired.covariances",
    chain(f"norm{difference()}")
    .eq("sigma_a^2*norm((F - G)*F.T + G*(F - G).T)")
    .le("sigma_a^2*(norm(F) + norm(G))*norm(F - G)")
    .eq("2*sigma_a^2*sqrt(s)*norm(F - G)"),
    given=pair.UNIT,
)
claim(
    "49.repaired.divergence",
    chain(twice_jeffreys())
    .le(
        f"{pair.INVERSE2}*{pair.INVERSE}*norm{difference()}^2",
        uses=[
            *DEFINITE,
            use("49.repaired.resolvent", {"A": covariance("F"), "B": covariance("G")}),
        ],
    )
    .le(f"norm{difference()}^2/sigma^4", uses=["117.noise", use("117.noise", {"F": "G"})])
    .le("4*(sigma_a/sigma)^4*s*norm(F - G)^2", uses=["49.repaired.covariances"]),
    given=pair.UNIT,
)


# Two dictionaries, on every support.
paper.declare(Symbol("supports", integer=True, positive=True))
TYPES = channel.TYPES | {"Ss": "matrix(width, s, (n, 1, supports))", "S": "matrix(width, s)"}
TYPES |= {"pick": "random integer[1..N]", "Z": "random matrix(s, N)", "share": "real"}
CASE = {"supports": 1, "s": 1, "sigma_a": 1, "Ss": [[[1]]], "S": [[1]], "pick": [1], "share": 1}
CASE |= {"level": 0, "i": 1, "gaussian": 1}
CASE |= {name: [["Draw(Normal(0, 1), 2)"]] for name in "XZ"}
general = partial(paper.claim, vars=TYPES, case=channel.CASE | CASE)


def each_support(condition: str) -> str:
    return f"All({condition}, (n, 1, supports))"


def over_supports(term: str) -> str:
    return f"Sum({term}, (n, 1, supports))"


def each_sample(condition: str) -> str:
    return f"All({condition}, (i, 1, N))"


def on_a_support(D: str) -> str:
    return f"({D}*Ss[n])"


def balanced(share: str = "share") -> list[str]:
    """Each atom is in this share of the supports."""
    total = f"{over_supports('Ss[n]*Ss[n].T')} == supports*{share}*I(width)"
    return [each_support("selection(Ss[n])"), each_support("orthonormal(Ss[n])"), total]


def invertible(first: str, second: str) -> str:
    facts = (f"det{covariance(on_a_support(D))} != 0" for D in (first, second))
    return " and ".join(map(each_support, facts))


def divergence(first: str, second: str) -> str:
    """Twice the sum of both divergences of one sample, over all supports."""
    return over_supports(twice_jeffreys(on_a_support(first), on_a_support(second)))


GAUSSIAN = [  # (38)
    each_sample("AlmostSurely(1 <= pick[i] <= supports)"),
    each_sample(each_support("Prob(pick[i] == n) == 1/supports")),
    each_sample("AlmostSurely(column(X, i) == Ss[pick[i]]*column(Z, i))"),
]
SOURCES = "pick[i], (i, 1, N), column(Z, i), (i, 1, N), column(W, i), (i, 1, N)"
SAMPLES = [  # (12) and (38), sample by sample
    each_sample("column(Z, i) ~ Normal(0, sigma_a^2*I(s))"),
    each_sample("column(W, i) ~ Normal(0, sigma^2*I(M))"),
    f"independent({SOURCES})",
]
EACH_SUPPORT, SLOPE = ("n", 1, "supports"), "4*(sigma_a/sigma)^4*s"
F, G = on_a_support("D_l"), on_a_support("D_rival")
TWO_MEMBERS = [*balanced(), "unit_columns(D_l)", "unit_columns(D_rival)"]
TWO_MEMBERS.append("norm(D_l - D_rival)^2 <= q")

general("49.repaired.atoms", "unit_columns(D_l*S)", given=["unit_columns(D_l)", "selection(S)"])
SCATTER, SAMPLED = over_supports("Ss[n]*Ss[n].T"), over_supports("norm(Delta*Ss[n])^2")
general("49.repaired.total", f"{SAMPLED} == trace(Delta.T*Delta*{SCATTER})")
general(
    "49.repaired.sampling",
    f"{SAMPLED} == supports*share*norm(Delta)^2",
    given=balanced()[2:],
    uses=["49.repaired.total"],
)
general(
    "49.repaired.invertible",
    invertible("D_l", "D_rival"),
    uses=[use("49.repaired.definite", {"F": x}, for_all=EACH_SUPPORT) for x in (F, G)],
)
APART = "norm((D_l - D_rival)*Ss[n])^2"
general(
    "49.repaired.each",
    each_support(f"{twice_jeffreys(F, G)} <= {SLOPE}*{APART}"),
    given=TWO_MEMBERS[:1] + TWO_MEMBERS[3:5],
    uses=[
        "49.repaired.invertible",
        *(
            use("49.repaired.atoms", {"D_l": D, "S": "Ss[n]"}, for_all=EACH_SUPPORT)
            for D in ("D_l", "D_rival")
        ),
        use("49.repaired.divergence", {"F": F, "G": G}, for_all=EACH_SUPPORT),
    ],
)
general(
    "49.repaired.mean",
    chain(divergence("D_l", "D_rival"))
    .le(
        f"{SLOPE}*{over_supports(APART)}",
        uses=[
            "49.repaired.each",
            termwise(twice_jeffreys(F, G), "<=", f"{SLOPE}*{APART}", EACH_SUPPORT),
        ],
    )
    .le(
        f"{SLOPE}*supports*share*q", uses=[use("49.repaired.sampling", {"Delta": "D_l - D_rival"})]
    ),
    given=["share >= 0", *TWO_MEMBERS],
    uses=["49.repaired.invertible"],
)
MOST = f"{SLOPE}*supports*share*q"
OF_THE_SUPPORTS = {"supports": "support_count", "Ss": "selections"}
OF_THE_SUPPORTS |= {"pick": "picked", "Z": "nonzero"}
