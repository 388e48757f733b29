"""Our proof of Theorem 4: where the noise is small, the estimator is an oracle that knows X.

A and B are the factors, X[n] and W[n] a sample's coefficients and noise, X_hat[n] the estimate
(53), and A_tilde and B_tilde the matrices of the columns (57) and (61). X1, W1 and X1_hat are those
of one sample, and A_star and B_star the oracle's Ã and B̃. These steps hold of every outcome.
"""

from typing import Any

from kronproof import Use, chain, use
from kronproof_checks.minimax.converse.estimator import NEAR_IDENTITY
from kronproof_checks.minimax.setting import Case, paper, variables_of

FACTORS = {"A": "matrix(p1, p1)", "B": "matrix(p2, p2)"}
OF_THE_DATA = {f"{x}_{mark}": FACTORS[x] for x in "AB" for mark in ("tilde", "hat", "star")}
OF_THE_DATA |= dict.fromkeys(("X", "W", "X_hat"), "matrix(p1, p2, (n, 1, N))")
OF_THE_DATA |= dict.fromkeys(("X1", "W1", "X1_hat", "S1"), "matrix(p1, p2)")
TYPES = FACTORS | OF_THE_DATA | dict.fromkeys(("a", "a_hat", "a_tilde"), "vector(p1)")
CASE: Case = {name: [[[1]]] if "(n," in type else [[1]] for name, type in TYPES.items()}
CASE |= {"N": 1, "p1": 1, "p2": 1, "s": 1, "r1": 0, "r2": 0, "sigma": "1/10", "bias": 1}
CASE |= {"W1": [[0]], "W": [[[0]]], "level": 0, "l": 1, "n": 1, "failed": 0}
paper.declare(bias="real", failed="real")
EXCHANGED = {"p1": "p2", "p2": "p1", "r1": "r2", "r2": "r1", "A": "B", "B": "A"}
EXCHANGED |= {"A_hat": "B_hat", "A_tilde": "B_tilde", "A_star": "B_star"}


def claim(name: str, statement: object, **options: Any) -> None:
    options = {"vars": TYPES, "case": CASE} | options
    paper.claim(f"theorem4.sharpened.{name}", statement, **options)


def by(name: str, at: dict[str, str] | None = None, **options: Any) -> Use:
    """One of our steps, at those of the values that it has variables for."""
    label = f"theorem4.sharpened.{name}"
    variables = variables_of(label)
    values = {x: y for x, y in (at or {}).items() if x.partition("[")[0] in variables}
    return use(label, values, **options)


def each_entry(condition: str) -> str:
    return f"All(All({condition}, (j, 1, p2)), (i, 1, p1))"


NTH = {"X1_hat": "X_hat[n]", "X1": "X[n]", "W1": "W[n]"}


def of_the_nth(text: str) -> str:
    for name, member in NTH.items():
        text = text.replace(name, member)
    return text


def each_sample(condition: str) -> str:
    return f"All({of_the_nth(condition)}, (n, 1, N))"


DICTIONARY = [
    "unit_columns(A)",
    "unit_columns(B)",
    "norm(A - I(p1)) <= r1",
    "norm(B - I(p2)) <= r2",
    NEAR_IDENTITY,
]
SIGNS = each_entry("X1[i, j] == -1 or X1[i, j] == 0 or X1[i, j] == 1")
SMALL_NOISE = each_entry("Abs(W1[i, j]) < 0.4")


def threshold(signal: str) -> str:
    """(53)."""
    y = f"({signal} + W1)[i, j]"
    return each_entry(f"X1_hat[i, j] == If({y} > 0.5, 1, If({y} < -0.5, -1, 0))")


E1, E2 = "(A - I(p1))", "(B - I(p2))"
LEAK = f"(norm{E1} + norm{E2} + norm{E1}*norm{E2})*norm(X1)"
claim(
    "leak",
    chain("norm(A*X1*B.T - X1)")
    .eq(f"norm({E1}*X1 + X1*{E2}.T + {E1}*X1*{E2}.T)")
    .le(f"norm({E1}*X1) + norm(X1*{E2}.T) + norm({E1}*X1*{E2}.T)")
    .le(LEAK),
)
claim(
    "leak.small",
    "norm(A*X1*B.T - X1) <= 0.1",
    given=[*DICTIONARY[2:], "norm(X1)^2 == s"],
    uses=[by("leak")],
)
AN_ENTRY = ["1 <= l <= p1", "1 <= n <= p2"]
claim(
    "entry",
    chain("Abs(S1[l, n] - X1[l, n])")
    .eq("Abs(inner(basis(p1, l)*basis(p2, n).T, S1 - X1))")
    .le("norm(basis(p1, l)*basis(p2, n).T)*norm(S1 - X1)")
    .eq("norm(S1 - X1)"),
    given=AN_ENTRY,
)
CLOSE = ["norm(S1 - X1) <= 0.1", SIGNS, threshold("S1"), SMALL_NOISE]
claim("threshold.entry", "X1_hat[l, n] == X1[l, n]", given=[*AN_ENTRY, *CLOSE], uses=[by("entry")])
claim(
    "threshold.row",
    "All(X1_hat[l, n] == X1[l, n], (n, 1, p2))",
    given=[AN_ENTRY[0], *CLOSE],
    uses=[by("threshold.entry", for_all=("n", 1, "p2"))],
)
EQUAL = "All(All(X1_hat[l, n] == X1[l, n], (n, 1, p2)), (l, 1, p1))"
claim("threshold", EQUAL, given=CLOSE, uses=[by("threshold.row", for_all=("l", 1, "p1"))])
SAMPLE = ["norm(X1)^2 == s", SIGNS, threshold("A*X1*B.T")]
claim(
    "recovery",
    "X1_hat == X1",
    given=[*DICTIONARY, *SAMPLE, SMALL_NOISE],
    uses=[by("leak.small"), by("threshold", {"S1": "A*X1*B.T"})],
)


def correlations(X: str) -> tuple[str, str]:
    """(57) and (61), for these coefficients."""
    first, second = f"(A*X[n]*B.T + W[n])*{X}[n].T", f"(B*X[n].T*A.T + W[n].T)*{X}[n]"
    return f"Sum(p1/s*{first}, (n, 1, N))/N", f"Sum(p2/s*{second}, (n, 1, N))/N"


SAMPLES = [*map(each_sample, SAMPLE)]
ESTIMATOR = [f"{x}_tilde == {value}" for x, value in zip("AB", correlations("X_hat"), strict=True)]
ORACLE = correlations("X")
STARS = [f"{x}_star == {value}" for x, value in zip("AB", ORACLE, strict=True)]
AGREE = "A_tilde == A_star and B_tilde == B_star"
claim(
    "recovery.all",
    each_sample("X1_hat == X1"),
    given=[*DICTIONARY, *SAMPLES, each_sample(SMALL_NOISE)],
    uses=[by("recovery", NTH, for_all=("n", 1, "N"))],
)
claim("oracle.sums", AGREE, given=[*ESTIMATOR, *STARS, each_sample("X1_hat == X1")])
claim(
    "oracle",
    f"failed >= 1 or {AGREE}",
    given=[*DICTIONARY, *SAMPLES, *ESTIMATOR, *STARS, f"failed >= 1 or {each_sample(SMALL_NOISE)}"],
    uses=[by("recovery.all"), by("oracle.sums")],
)
