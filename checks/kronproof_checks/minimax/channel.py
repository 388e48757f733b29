"""The testing problem of Section II-A: a member of a class is drawn, and seen through (15).

A general step is on any `count` dictionaries Ds[l], the index J of the one that is drawn, the
coefficients X, the noise W, side information T and any estimator f. `OF_THE_MODEL` puts the
paper's own class and variables for these.
"""

from functools import partial

from kronproof import Use, use
from kronproof_checks.minimax.setting import (
    ATOMS,
    CLASS,
    INDEPENDENT_VARIABLES,
    ROWS,
    UNRELATED,
    Case,
    each_mode,
    of_the_side,
    paper,
    quantity,
    renamed,
    variables_of,
)

TYPES = {"Ds": "matrix(M, width, (l, 1, count))", "Sigma": "matrix(width, width)"}
TYPES |= dict.fromkeys(("D_hat", "D_l", "D_rival", "Delta"), "matrix(M, width)")
TYPES |= dict.fromkeys("XT", "random matrix(width, N)") | dict.fromkeys("WY", "random matrix(M, N)")
TYPES |= dict.fromkeys(("J", "guess"), "random integer") | dict.fromkeys(("q", "apart2"), "real")
TYPES |= {
    "f": "function(matrix(M, N)) -> matrix(M, width)",
    "g": "function(matrix(M, N)) -> integer",
}
TYPES |= {"loss": "random real", "losses": "random real[1..count]", "sizes": "real[1..count]"}

# One member, of one entry.
GAUSSIAN = [["Draw(Normal(0, 1), 1)"]]
CASE: Case = dict.fromkeys(
    ("count", "M", "width", "N", "sigma", "Sigma_x", "J", "guess", "n", "q"), 1
)
CASE |= {name: [[1]] for name in ("Sigma", "D_hat", "D_l", "D_rival", "Delta", "X", "T", "Y")}
CASE |= {
    "Ds": [[[1]]],
    "Fs": [[[[1]]]],
    "W": GAUSSIAN,
    "apart2": 4,
    "loss": 0,
    "losses": [0],
    "sizes": [0],
}
CASE |= {"f": "Lambda(I(1), (y, matrix(1, 1)))", "g": "Lambda(1, (y, matrix(1, 1)))"}
general = partial(paper.claim, vars=TYPES, case=CASE)

UNIFORM = ["AlmostSurely(1 <= J <= count)", "All(Prob(J == l) == 1/count, (l, 1, count))"]
WHITE = "vec(W) ~ Normal(0, sigma^2*I(M*N))"
COVARIANCE = ["Mean(X*X.T) == N*Sigma", "spectral_norm(Sigma) == Sigma_x"]


def observed(D: str) -> str:
    """(15)."""
    return f"{D}*X + W"


def error(D: str) -> str:
    return f"norm(f({observed(D)}) - {D})^2"


def each_member(condition: str) -> str:
    return f"All({condition}, (l, 1, count))"


def each_pair(condition: str) -> str:
    return f"All(All({condition}, (j, 1, count)), (i, 1, count))"


DISTANCE2 = "norm(Ds[i] - Ds[j])^2"


def achieves(level: str) -> list[str]:
    """The estimator's mean error is at most this at every member."""
    facts = (f"integrable({error('Ds[l]')})", f"Mean({error('Ds[l]')}) <= {level}")
    return [*map(each_member, facts)]


quantity("coefficients", "X", *CLASS, type=f"random matrix({ATOMS}, N)")
quantity("covariance", "Σ_x", *CLASS, type=f"matrix({ATOMS}, {ATOMS})")
quantity("white_noise", "N", *CLASS, type=f"random matrix({ROWS}, N)")
of_the_side("side", "the side information T(X)", type=f"random matrix({ATOMS}, N)")
quantity("members", "the D_l of the class D_L", type=f"matrix({ROWS}, {ATOMS}, (l, 1, L))")
quantity("factors", "their D_(k,l_k)", type="matrix(m[k], p[k], (l, 1, L), (k, 1, K))")
quantity("drawn", "the index l of the member that is drawn", type="random integer")
paper.opaque(
    "estimator",
    "an estimator whose worst mean error in 𝒳(D₀, r) is at most ε",
    free_of=[*UNRELATED, *CLASS],
    type=f"function(matrix({ROWS}, N)) -> matrix({ROWS}, {ATOMS})",
)
OF_THE_MODEL = {"M": "rows", "width": "P", "X": "coefficients", "Sigma": "covariance"}
OF_THE_MODEL |= {"W": "white_noise", "T": "side", "f": "estimator"}
OF_THE_CLASS = OF_THE_MODEL | {"count": "L", "Ds": "members", "Fs": "factors", "J": "drawn"}
CLASS_CASE = CASE | {ours: CASE[name] for name, ours in OF_THE_CLASS.items()}
CLASS_CASE |= {"risk": 0, "target": 1, "r": 1, "information": 0, "told": 1}
CLASS_CASE |= {"radius2": 0, "closest2": 4, "distance2": 0, "K": 1, "m": [1], "p": [1]}
CLASS_CASE |= {"reference": [[[1]]], "l": 1}


def named(*facts: str, names: dict[str, str] = OF_THE_CLASS) -> str:
    return renamed(" and ".join(facts), names)


def at_the_class(label: str, names: dict[str, str] = OF_THE_CLASS, **more: str) -> Use:
    variables = variables_of(label)
    return use(label, {x: names[x] for x in names if x in variables} | more)


INFORMATION = f"MI(J; {observed('Ds[J]')} | T)"
paper.cited(
    "15.model",
    f"The model (15). {INDEPENDENT_VARIABLES}",
    states=named(WHITE, "independent(X, W)"),
)
paper.cited(
    "15.covariance",
    "The model (15), in which each column of X has the second moment Σ_x",
    states=named("integrable(X*X.T)", *COVARIANCE),
    note="Under (38), Σ_x is sσ_a²/p times the identity, by (26).",
)
paper.cited(
    "20.drawn",
    f"The index of Section II-A. {INDEPENDENT_VARIABLES}",
    states=named(
        *UNIFORM, "independent(J, X, W)", "independent(J, T)", f"information == {INFORMATION}"
    ),
)

# The minimax risk.
D_0 = "Kron(reference[k], (k, 1, K))"
FACTORS = "matrix(m[k], p[k], (k, 1, K))"
quantity("reference", "the factors D_(k,0)", *CLASS, type=FACTORS)
A_DICTIONARY = {"D": f"matrix({ROWS}, {ATOMS})", "Dk": FACTORS}
ANY_CLASS = {"Ds": f"matrix({ROWS}, {ATOMS}, (l, 1, count))"}
ANY_CLASS |= {"Fs": "matrix(m[k], p[k], (l, 1, count), (k, 1, K))"}


def in_the_ball(D: str, factor: str) -> list[str]:
    """(17) and (18)."""
    product, unit = f"{D} == Kron({factor}, (k, 1, K))", each_mode(f"unit_columns({factor})")
    return [product, unit, f"norm({D} - {D_0})^2 < r^2"]


INSIDE = [*map(each_member, in_the_ball("Ds[l]", "Fs[l, k]"))]
paper.cited(
    "19.estimator",
    "The definition (19): some estimator comes as near as one likes to ε*",
    states=named(f"integrable({error('D')})", f"Mean({error('D')}) <= target"),
    given=["risk < target", *in_the_ball("D", "Dk[k]")],
    vars=A_DICTIONARY,
)
paper.claim(
    "19.class",
    named(*achieves("target"), names=OF_THE_MODEL),
    given=["risk < target", *INSIDE],
    uses=[use("19.estimator", {"D": "Ds[l]", "Dk[k]": "Fs[l, k]"}, for_all=("l", 1, "count"))],
    vars=ANY_CLASS,
    case=CLASS_CASE,
    provenance="ours",
)
