"""Theorem 1 for two classes: their matrices meet what the algebra asks of the eigenvalues.

S_i and S_j are the covariances without noise, D_i D_iᵀ and D_j D_jᵀ.
"""

from sympy import Symbol

from kronproof import chain, use
from kronproof.formulas.classification_symbols import joint_rank as r
from kronproof_checks.classification.setting import at, ours, paper
from kronproof_checks.classification.theorem1 import bhattacharyya, by_eigenvalues
from kronproof_checks.classification.theorem1_converse import integral, log_lower, most
from kronproof_checks.classification.theorem1_upper import least, log_upper

r_star = Symbol("r_star", integer=True)
paper.declare(least, most, r_star)
pair = ours.section(
    "theorem1",
    vars={"S S_i S_j": "matrix(m1*m2, m1*m2)", "scale below value above": "real"}
    | {"size": "integer", "factor": "real[1..size]"},
)
FACTOR = "scale*eigenvalue(S, l) + sigma^2"


def noisy(S: str) -> str:
    return f"({S} + sigma^2*I(m1*m2))"


def product(first: str, last: str, factor: str = FACTOR) -> str:
    return f"Product({factor}, (l, {first}, {last}))"


# The determinant of a covariance with noise, by its nonzero eigenvalues.
EIGENVALUE = chain("eigenvalue(S, l)").eq("singular_value(S, l)")
pair.claim(".zero", EIGENVALUE.eq("0"), given=["psd(S)", "1 <= l <= m1*m2", "rank(S) < l"])
pair.claim(".last", EIGENVALUE.gt("0"), given=["psd(S)", "1 <= l <= m1*m2", "l <= rank(S)"])
whole, head, tail = (
    product(*x, "factor[l]") for x in (("1", "size"), ("1", "r"), ("r + 1", "size"))
)
POSITIVE = "All(factor[l] > 0, (l, 1, size))"
pair.claim(".split", f"{whole} == {head}*{tail}", given=["r <= size", POSITIVE])
ranked = pair.section(given=["psd(S)", "rank(S) == r", "r <= m1*m2", "scale > 0"])
ranked.claim(".positive", f"All({FACTOR} > 0, (l, 1, m1*m2))")
VOLUME, split = product("1", "r"), use(".split", {"factor[l]": FACTOR}, size="m1*m2")
ranked.claim(
    ".spectrum",
    chain(f"det{noisy('scale*S')}")
    .eq(product("1", "m1*m2"))
    .eq(f"{VOLUME}*{product('r + 1', 'm1*m2')}", uses=[".positive", split])
    .eq(f"{VOLUME}*(sigma^2)^(m1*m2 - r)", uses=[use(".zero", for_all=("l", "r + 1", "m1*m2"))]),
)
ranked.claim(
    ".determinant",
    f"pd{noisy('scale*S')} and {VOLUME} > 0 and "
    f"log(det{noisy('scale*S')}) == 2*(m1*m2 - r)*log(sigma) + log({VOLUME})",
    uses=[".spectrum", ".positive"],
)


def of_a_class(S: str, y: str) -> list[str]:
    """That y is a signal whose covariance before noise is S, of rank N."""
    smallest = f"least <= eigenvalue({S}, n1*n2)"
    return [f"psd({S})", f"rank({S}) == n1*n2", smallest, f"{y} ~ Normal(0, {noisy(S)})"]


def within(S: str, rank: str) -> list[str]:
    return [f"2*least <= eigenvalue({S}, {rank})", f"lambda_max({S}) <= most"]


PAIR = ["n1*n2 <= m1*m2", "sigma^2 <= least", *of_a_class("S_i", "y_i"), *of_a_class("S_j", "y_j")]
PAIR += ["rank(S_i + S_j) == r", "n1*n2 <= r <= m1*m2", *within("S_i + S_j", "r")]
COVARIANCES = {"Sigma_i": noisy("S_i"), "Sigma_j": noisy("S_j")}
DETERMINANTS = {"det_i": f"det{noisy('S_i')}", "det_j": f"det{noisy('S_j')}"}
DETERMINANTS["det_mean"] = f"det(({noisy('S_i')} + {noisy('S_j')})/2)"
SPECTRA = {f"lambda_{x}[l]": f"eigenvalue(S_{x}, l)" for x in "ij"} | DETERMINANTS
SPECTRA["lambda_ij[l]"] = "eigenvalue(S_i + S_j, l)"
BOUND, INTEGRAL = at(bhattacharyya, DETERMINANTS), at(integral, DETERMINANTS)

matrices = pair.section(given=[fact for fact in PAIR if "~" not in fact])
WEYL = " and ".join(f"eigenvalue(S_i + S_j, l) >= eigenvalue(S_{x}, l)" for x in "ij")
matrices.claim(
    ".weyl",
    f"All({WEYL}, (l, 1, n1*n2))",
    uses=[use(".order", logical=False)],
    note="Weyl's monotonicity theorem. The paper draws from it the weaker 2λ_ij ≥ λ_i.",
)
fact = by_eigenvalues[2]
matrices.claim(
    ".determinant.mean",
    f"{DETERMINANTS['det_mean']} > 0 and {at(fact.lhs, SPECTRA)} == {at(fact.rhs, SPECTRA)}",
    uses=[use(".determinant", S="S_i + S_j", scale="1/2")],
)
RANGES = {"i": ("S_i", "n1*n2"), "j": ("S_j", "n1*n2"), "ij": ("S_i + S_j", "r")}
for name, (S, last) in RANGES.items():
    limits = ["> 0", *((">= 2*least", "<= most") if name == "ij" else (">= least",))]
    bounded = (f"All(eigenvalue({S}, l) {limit}, (l, 1, {last}))" for limit in limits)
    matrices.claim(f".eigenvalues.{name}", " and ".join(bounded))
own = [use(".determinant", S=S, r="n1*n2", scale=1) for S in ("S_i", "S_j")]
spectra = matrices.section(uses=[*(f".eigenvalues.{x}" for x in RANGES), *own, ".determinant.mean"])
spectra.claim(
    ".matrices.upper", f"log({BOUND}) <= {log_upper(r)}", uses=[".weyl", use("22", SPECTRA)]
)
spectra.claim(".matrices.lower", f"{INTEGRAL} >= {log_lower(r)}", uses=[use(".volumes", SPECTRA)])

# From the matrices to the error.
pair.claim(
    ".least_rank", log_upper(r) <= log_upper(r_star), given=["sigma^2 <= least", "r_star <= r"]
)
BY_LOGARITHM = ["value > 0", "below <= value", "log(value) <= above"]
pair.claim(".exp.upper", "below <= exp(above)", given=BY_LOGARITHM)
pair.claim(".exp.lower", "above >= exp(below)", given=["above >= exp(value)", "value >= below"])
pair.claim(".noisy", f"pd{noisy('S')} and det{noisy('S')} > 0", given=["psd(S)"])
pair.claim(
    ".definite",
    f"pd{noisy('S_i')} and pd{noisy('S_j')} and "
    + " and ".join(f"{x} > 0" for x in (*DETERMINANTS.values(), BOUND)),
    given=["psd(S_i)", "psd(S_j)"],
    uses=[use(".noisy", S=S) for S in ("S_i", "S_j", "(S_i + S_j)/2")],
)
signals = pair.section(given=PAIR, uses=[".definite"])
upper = use(".exp.upper", below="P_pair", value=BOUND, above=log_upper(r_star))
signals.claim(
    ".pair.upper",
    f"P_pair <= exp({log_upper(r_star)})",
    given=["r_star <= r"],
    uses=[use("15", COVARIANCES), ".matrices.upper", ".least_rank", upper],
)
lower = use(".exp.lower", above="P_pair", value=INTEGRAL, below=log_lower(r))
signals.claim(
    ".pair.lower",
    f"P_pair >= exp({log_lower(r)})",
    uses=[use(".integral", COVARIANCES), ".matrices.lower", lower],
)
