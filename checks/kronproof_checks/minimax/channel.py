"""The testing problem of Section II-A: a member of a class is drawn, and seen through (15).

A `general` step is on any `count` dictionaries Ds[l], the index J of the one that is drawn, the
coefficients X, the noise W, side information T and any estimator f. `NAMES` puts the paper's own
class and variables for these.
"""

from kronproof import Section, use
from kronproof_checks.minimax import setting
from kronproof_checks.minimax.setting import ATOMS, CLASS, ROWS, each_mode, paper, quantity

NORMAL = [["Draw(Normal(0, 1), 1)"]]
general = paper.section(
    vars={
        "Ds": "matrix(M, width, (l, 1, count))",
        "D_hat D_l D_rival Delta": "matrix(M, width)",
        "Sigma": "matrix(width, width)",
        "X T": "random matrix(width, N)",
        "W Y": "random matrix(M, N)",
        "J": "random integer",
        "f": "function(matrix(M, N)) -> matrix(M, width)",
        "q": "real",
    },
    case={
        "count M width N sigma Sigma_x J n l q": 1,
        "Sigma D_hat D_l D_rival Delta X T Y": [[1]],
        "Ds": [[[1]]],
        "Fs": [[[[1]]]],
        "W": NORMAL,
        "f": "Lambda(I(1), (y, matrix(1, 1)))",
    },
)
ours = general.section(provenance="ours")

EACH_MEMBER = ("l", 1, "count")
UNIFORM = ["AlmostSurely(1 <= J <= count)", "All(Prob(J == l) == 1/count, (l, 1, count))"]
WHITE = "vec(W) ~ Normal(0, sigma^2*I(M*N))"
COVARIANCE = ["Mean(X*X.T) == N*Sigma", "spectral_norm(Sigma) == Sigma_x"]
DISTANCE2 = "norm(Ds[i] - Ds[j])^2"
INFORMATION = "MI(J; Ds[J]*X + W | T)"


def error(D: str) -> str:
    return f"norm(f({D}*X + W) - {D})^2"


def each_member(condition: str) -> str:
    return f"All({condition}, (l, 1, count))"


def each_pair(condition: str) -> str:
    return f"All(All({condition}, (j, 1, count)), (i, 1, count))"


# The estimator's mean error is at most q at every member.
ACHIEVES = [*map(each_member, (f"integrable({error('Ds[l]')})", f"Mean({error('Ds[l]')}) <= q"))]
UNIT_COLUMNS = each_member("unit_columns(Ds[l])")

quantity("coefficients", "X", *CLASS, type=f"random matrix({ATOMS}, N)")
quantity("covariance", "Σ_x", *CLASS, type=f"matrix({ATOMS}, {ATOMS})")
quantity("white_noise", "N", *CLASS, type=f"random matrix({ROWS}, N)")
setting.of_the_side("side", "the side information T(X)", type=f"random matrix({ATOMS}, N)")
quantity("members", "the D_l of the class D_L", type=f"matrix({ROWS}, {ATOMS}, (l, 1, L))")
quantity("factors", "their D_(k,l_k)", type="matrix(m[k], p[k], (l, 1, L), (k, 1, K))")
quantity("drawn", "the index l of the member that is drawn", type="random integer")
quantity("reference", "the factors D_(k,0)", *CLASS, type="matrix(m[k], p[k], (k, 1, K))")
paper.opaque(
    "estimator",
    "an estimator whose worst mean error in 𝒳(D₀, r) is at most ε",
    free_of=[*setting.UNRELATED, *CLASS],
    type=f"function(matrix({ROWS}, N)) -> matrix({ROWS}, {ATOMS})",
)
MODEL = {"M": "rows", "width": "P", "X": "coefficients", "Sigma": "covariance"}
MODEL |= {"W": "white_noise", "T": "side", "f": "estimator"}
NAMES = MODEL | {"count": "L", "Ds": "members", "Fs": "factors", "J": "drawn"}


def named(*facts: str, names: dict[str, str] = NAMES) -> str:
    return setting.renamed(" and ".join(facts), names)


def named_case(section: Section, names: dict[str, str]) -> dict[str, object]:
    """The section's case, under these names as well."""
    case = dict(section.options["case"])
    return case | {name: case[x] for x, name in names.items() if x in case and name.isidentifier()}


# The same case, in the paper's names.
of_the_class = setting.ours.section(case=named_case(general, NAMES)).section(
    case={"K r target told": 1, "risk information radius2 distance2": 0, "closest2": 4}
    | {"m p": [1], "reference": [[[1]]]}
)

paper.cited(
    "15.model",
    f"The model (15). {setting.INDEPENDENT_VARIABLES}",
    states=named(WHITE, "independent(X, W)"),
)
paper.cited(
    "15.covariance",
    "The model (15), in which each column of X has the second moment Σ_x",
    states=named("integrable(X*X.T)", *COVARIANCE),
    note="Under (38), Σ_x is sσ_a²/p times the identity, by (26).",
)
INDEX = [*UNIFORM, "independent(J, X, W)", "independent(J, T)"]
paper.cited(
    "20.drawn",
    f"The index of Section II-A. {setting.INDEPENDENT_VARIABLES}",
    states=named(*INDEX, f"information == {INFORMATION}"),
)

# The minimax risk.
D_0 = "Kron(reference[k], (k, 1, K))"
A_DICTIONARY = {"D": f"matrix({ROWS}, {ATOMS})", "Dk": "matrix(m[k], p[k], (k, 1, K))"}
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
of_the_class.claim(
    "19.class",
    named(*ACHIEVES, names=MODEL | {"q": "target"}),
    given=["risk < target", *INSIDE],
    uses=[use("19.estimator", {"D": "Ds[l]", "Dk[k]": "Fs[l, k]"}, for_all=EACH_MEMBER)],
    vars=ANY_CLASS,
)
