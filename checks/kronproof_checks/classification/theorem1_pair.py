"""Theorem 1 for two classes: their matrices meet what the algebra asks of the eigenvalues.

S_i and S_j are the covariances without noise, D_i D_iᵀ and D_j D_jᵀ.
"""

from functools import partial

from sympy import Symbol

from kronproof import chain, use
from kronproof.formulas.classification_symbols import joint_rank as r
from kronproof_checks.classification.setting import DRAW, HEAVY, Case, at, paper
from kronproof_checks.classification.theorem1 import bhattacharyya, by_eigenvalues
from kronproof_checks.classification.theorem1_converse import integral, log_lower, most
from kronproof_checks.classification.theorem1_upper import least, log_upper

r_star = Symbol("r_star", integer=True)
paper.declare(least, most, r_star)
TYPES = dict.fromkeys(("S", "S_i", "S_j"), "matrix(m1*m2, m1*m2)")
TYPES["scale"] = "real"
CASE: Case = dict.fromkeys(
    ("m1", "m2", "n1", "n2", "r", "r_star", "sigma", "least", "scale", "l"), 1
)
CASE |= dict.fromkeys(("S", "S_i", "S_j"), ((3,),)) | {"most": 6}
CASE |= dict.fromkeys(("y_i", "y_j"), ((f"2*{DRAW.format(1)}",),))
FACTOR = "scale*eigenvalue(S, l) + sigma^2"
claim = partial(paper.claim, vars=TYPES, case=CASE, provenance="ours")


def noisy(S: str) -> str:
    return f"({S} + sigma^2*I(m1*m2))"


def volume(first: str, last: str) -> str:
    return f"Product({FACTOR}, (l, {first}, {last}))"


RANK = ["psd(S)", "rank(S) == r", "r <= m1*m2", "scale > 0"]
claim(
    "theorem1.spectrum.zero",
    chain("eigenvalue(S, l)").eq("singular_value(S, l)").eq("0"),
    given=["psd(S)", "1 <= l <= m1*m2", "rank(S) < l"],
    case=CASE | {"S": [[0]]},
)
claim(
    "theorem1.spectrum.rest",
    f"{volume('r + 1', 'm1*m2')} == (sigma^2)^(m1*m2 - r)",
    given=RANK,
    uses=[use("theorem1.spectrum.zero", for_all=("l", "r + 1", "m1*m2"))],
)
paper.claim(
    "theorem1.spectrum.split",
    "Product(factor[l], (l, 1, size))"
    " == Product(factor[l], (l, 1, r))*Product(factor[l], (l, r + 1, size))",
    given=["r <= size", "All(factor[l] > 0, (l, 1, size))"],
    vars={"size": "integer", "factor": "real[1..size]"},
    provenance="ours",
)
claim("theorem1.spectrum.positive", f"All({FACTOR} > 0, (l, 1, m1*m2))", given=RANK)
claim(
    "theorem1.spectrum",
    chain(f"det{noisy('scale*S')}")
    .eq(volume("1", "m1*m2"))
    .eq(
        f"{volume('1', 'r')}*{volume('r + 1', 'm1*m2')}",
        uses=[
            "theorem1.spectrum.positive",
            use("theorem1.spectrum.split", {"factor[l]": FACTOR, "size": "m1*m2"}),
        ],
    )
    .eq(f"{volume('1', 'r')}*(sigma^2)^(m1*m2 - r)", uses=["theorem1.spectrum.rest"]),
    given=RANK,
)
claim(
    "theorem1.determinant",
    f"pd{noisy('scale*S')} and {volume('1', 'r')} > 0 and "
    f"log(det{noisy('scale*S')}) == 2*(m1*m2 - r)*log(sigma) + log({volume('1', 'r')})",
    given=RANK,
    uses=["theorem1.spectrum", "theorem1.spectrum.positive"],
)
WEYL = " and ".join(f"eigenvalue(S_i + S_j, l) >= eigenvalue(S_{x}, l)" for x in "ij")
claim(
    "theorem1.weyl",
    WEYL,
    given=["psd(S_i)", "psd(S_j)", "1 <= l <= m1*m2"],
    uses=[use("theorem1.order", logical=False)],
    note="Weyl's monotonicity theorem. The paper draws from it the weaker 2λ_ij ≥ λ_i.",
)


def of_a_class(S: str, y: str) -> list[str]:
    """That y is a signal whose covariance before noise is S, of rank N."""
    smallest = f"least <= eigenvalue({S}, n1*n2)"
    return [f"psd({S})", f"rank({S}) == n1*n2", smallest, f"{y} ~ Normal(0, {noisy(S)})"]


def within(S: str, rank: str) -> list[str]:
    return [f"2*least <= eigenvalue({S}, {rank})", f"lambda_max({S}) <= most"]


SMALL_NOISE = ["n1*n2 <= m1*m2", "sigma^2 <= least"]
PAIR = [*SMALL_NOISE, *of_a_class("S_i", "y_i"), *of_a_class("S_j", "y_j")]
PAIR += ["rank(S_i + S_j) == r", "n1*n2 <= r <= m1*m2", *within("S_i + S_j", "r")]
COVARIANCES = {"Sigma_i": noisy("S_i"), "Sigma_j": noisy("S_j")}
DETERMINANTS = {"det_i": f"det{noisy('S_i')}", "det_j": f"det{noisy('S_j')}"}
DETERMINANTS["det_mean"] = f"det(({noisy('S_i')} + {noisy('S_j')})/2)"
SPECTRA = {f"lambda_{x}[l]": f"eigenvalue(S_{x}, l)" for x in "ij"} | DETERMINANTS
SPECTRA["lambda_ij[l]"] = "eigenvalue(S_i + S_j, l)"
MATRICES = [fact for fact in PAIR if "~" not in fact]
INSTANCES = {name: {"S": f"S_{name}", "r": "n1*n2", "scale": 1} for name in "ij"}
INSTANCES["mean"] = {"S": "S_i + S_j", "scale": "1/2"}
for (name, instance), fact in zip(INSTANCES.items(), by_eigenvalues, strict=True):
    claim(
        f"theorem1.determinant.{name}",
        f"{DETERMINANTS[f'det_{name}']} > 0 and {at(fact.lhs, SPECTRA)} == {at(fact.rhs, SPECTRA)}",
        given=MATRICES,
        uses=[use("theorem1.determinant", instance)],
        seconds=HEAVY,
    )
RANGES = {"i": ("S_i", "n1*n2"), "j": ("S_j", "n1*n2"), "ij": ("S_i + S_j", "r")}
for name, (S, last) in RANGES.items():
    limits = ["> 0", *((">= 2*least", "<= most") if name == "ij" else (">= least",))]
    claim(
        f"theorem1.eigenvalues.{name}",
        " and ".join(f"All(eigenvalue({S}, l) {limit}, (l, 1, {last}))" for limit in limits),
        given=MATRICES,
    )
claim(
    "theorem1.weyl.all",
    f"All({WEYL}, (l, 1, n1*n2))",
    given=MATRICES,
    uses=[use("theorem1.weyl", for_all=("l", 1, "n1*n2"))],
)
FACTS = [f"theorem1.eigenvalues.{name}" for name in RANGES]
FACTS += [f"theorem1.determinant.{name}" for name in INSTANCES]
BOUND, INTEGRAL = at(bhattacharyya, DETERMINANTS), at(integral, DETERMINANTS)
claim(
    "theorem1.matrices.upper",
    f"log({BOUND}) <= {log_upper(r)}",
    given=MATRICES,
    uses=[*FACTS, "theorem1.weyl.all", use("22", SPECTRA)],
)
claim(
    "theorem1.matrices.lower",
    f"{INTEGRAL} >= {log_lower(r)}",
    given=MATRICES,
    uses=[*FACTS, use("theorem1.volumes", SPECTRA)],
)

NUMBERS = dict.fromkeys(("below", "value", "above"), "real")
paper.claim(
    "theorem1.least_rank",
    log_upper(r) <= log_upper(r_star),
    given=["sigma^2 <= least", "r_star <= r"],
    provenance="ours",
)
paper.claim(
    "theorem1.exp.upper",
    "below <= exp(above)",
    given=["value > 0", "below <= value", "log(value) <= above"],
    vars=NUMBERS,
    provenance="ours",
)
paper.claim(
    "theorem1.exp.lower",
    "above >= exp(below)",
    given=["above >= exp(value)", "value >= below"],
    vars=NUMBERS,
    provenance="ours",
)
claim("theorem1.noisy", f"pd{noisy('S')} and det{noisy('S')} > 0", given=["psd(S)"])
claim(
    "theorem1.definite",
    f"pd{noisy('S_i')} and pd{noisy('S_j')} and {DETERMINANTS['det_i']} > 0"
    f" and {DETERMINANTS['det_j']} > 0 and {DETERMINANTS['det_mean']} > 0 and {BOUND} > 0",
    given=["psd(S_i)", "psd(S_j)"],
    uses=[use("theorem1.noisy", {"S": S}) for S in ("S_i", "S_j", "(S_i + S_j)/2")],
)
claim(
    "theorem1.pair.upper",
    f"P_pair <= exp({log_upper(r_star)})",
    given=[*PAIR, "r_star <= r"],
    uses=[
        *("theorem1.definite", use("15", COVARIANCES), "theorem1.matrices.upper"),
        "theorem1.least_rank",
        use("theorem1.exp.upper", {"below": "P_pair", "value": BOUND, "above": log_upper(r_star)}),
    ],
)
claim(
    "theorem1.pair.lower",
    f"P_pair >= exp({log_lower(r)})",
    given=PAIR,
    uses=[
        *("theorem1.definite", use("theorem1.integral", COVARIANCES), "theorem1.matrices.lower"),
        use("theorem1.exp.lower", {"above": "P_pair", "value": INTEGRAL, "below": log_lower(r)}),
    ],
)
