"""Our proof of Theorem 4: where the noise is small, the estimator is an oracle that knows X.

A and B are the factors, X[n] and W[n] a sample's coefficients and noise, X_hat[n] the estimate
(53), and A_tilde and B_tilde the matrices of the columns (57) and (61). X1, W1 and X1_hat are those
of one sample, and A_star and B_star the oracle's Ã and B̃. These steps hold of every outcome.
"""

from kronproof import chain, use
from kronproof_checks.minimax.converse.estimator import NEAR_IDENTITY
from kronproof_checks.minimax.setting import paper, renamed

paper.declare({"bias failed": "real"})
LABEL, EACH_SAMPLE = "theorem4.sharpened", ("n", 1, "N")
OF_THE_DATA = {"A_tilde A_hat A_star": "matrix(p1, p1)", "B_tilde B_hat B_star": "matrix(p2, p2)"}
OF_THE_DATA |= {"X W X_hat": "matrix(p1, p2, (n, 1, N))", "X1 W1 X1_hat S1": "matrix(p1, p2)"}
TYPES = OF_THE_DATA | {
    "A": "matrix(p1, p1)",
    "B": "matrix(p2, p2)",
    "a a_hat a_tilde": "vector(p1)",
}
CASE = {names: [[[1]]] if "(n," in type else [[1]] for names, type in TYPES.items()}
outcome = paper.section(LABEL, vars=TYPES, case=CASE).section(
    case={"N p1 p2 s bias i l n": 1, "r1 r2 level failed": 0, "sigma": "1/10"}
    | {"W1": [[0]], "W": [[[0]]]}
)
claim = outcome.claim
NTH = {"X1_hat": "X_hat[n]", "X1": "X[n]", "W1": "W[n]"}


def each_entry(condition: str) -> str:
    return f"All(All({condition}, (j, 1, p2)), (i, 1, p1))"


def each_sample(condition: str) -> str:
    return f"All({renamed(condition, NTH)}, (n, 1, N))"


def threshold(signal: str) -> str:
    """(53)."""
    y = f"({signal} + W1)[i, j]"
    return each_entry(f"X1_hat[i, j] == If({y} > 0.5, 1, If({y} < -0.5, -1, 0))")


def correlations(X: str) -> dict[str, str]:
    """(57) and (61), for these coefficients."""
    first, second = f"(A*X[n]*B.T + W[n])*{X}[n].T", f"(B*X[n].T*A.T + W[n].T)*{X}[n]"
    return {"A": f"Sum(p1/s*{first}, (n, 1, N))/N", "B": f"Sum(p2/s*{second}, (n, 1, N))/N"}


RADII = ["norm(A - I(p1)) <= r1", "norm(B - I(p2)) <= r2"]
DICTIONARY = ["unit_columns(A)", "unit_columns(B)", *RADII, NEAR_IDENTITY]
SIGNS = each_entry("X1[i, j] == -1 or X1[i, j] == 0 or X1[i, j] == 1")
SMALL_NOISE = each_entry("Abs(W1[i, j]) < 0.4")
E1, E2 = "(A - I(p1))", "(B - I(p2))"
claim(
    ".leak",
    chain("norm(A*X1*B.T - X1)")
    .eq(f"norm({E1}*X1 + X1*{E2}.T + {E1}*X1*{E2}.T)")
    .le(f"norm({E1}*X1) + norm(X1*{E2}.T) + norm({E1}*X1*{E2}.T)")
    .le(f"(norm{E1} + norm{E2} + norm{E1}*norm{E2})*norm(X1)"),
)
claim(
    ".entry",
    chain("Abs(S1[l, n] - X1[l, n])")
    .eq("Abs(inner(basis(p1, l)*basis(p2, n).T, S1 - X1))")
    .le("norm(basis(p1, l)*basis(p2, n).T)*norm(S1 - X1)")
    .eq("norm(S1 - X1)"),
    given=["1 <= l <= p1", "1 <= n <= p2"],
)
CLOSE = ["norm(S1 - X1) <= 0.1", SIGNS, threshold("S1"), SMALL_NOISE]
ENTRIES = [("n", 1, "p2"), ("l", 1, "p1")]
claim(".threshold", "X1_hat[l, n] == X1[l, n]", for_all=ENTRIES, given=CLOSE, uses=[".entry"])
SAMPLE = ["norm(X1)^2 == s", SIGNS, threshold("A*X1*B.T")]
uses = [use(".leak"), use(".threshold", S1="A*X1*B.T")]
claim(".recovery", "X1_hat == X1", given=[*DICTIONARY, *SAMPLE, SMALL_NOISE], uses=uses)

ESTIMATOR = [f"{x}_tilde == {value}" for x, value in correlations("X_hat").items()]
ORACLE = {f"{x}_star": value for x, value in correlations("X").items()}
STARS = [f"{star} == {value}" for star, value in ORACLE.items()]
MODEL = [*DICTIONARY, *map(each_sample, SAMPLE), *ESTIMATOR]
AGREE = "A_tilde == A_star and B_tilde == B_star"
RECOVERED, QUIET = each_sample("X1_hat == X1"), each_sample(SMALL_NOISE)
samples = use(".recovery", NTH, for_all=EACH_SAMPLE)
claim(".recovery.all", RECOVERED, given=[*MODEL, QUIET], uses=[samples])
claim(".oracle.sums", AGREE, given=[*ESTIMATOR, *STARS, RECOVERED])
given = [*MODEL, *STARS, f"failed >= 1 or {QUIET}"]
claim(".oracle", f"failed >= 1 or {AGREE}", given=given, uses=[".recovery.all", ".oracle.sums"])
