"""Ours: a classifier that reaches the exact prelog.

The signal Y is of the first class, whose parity checks are G_A and G_B. Those of class k are F_A[k]
and F_B[k]. The classifier picks the class with the most evidence, which is that of least score.
"""

from functools import partial

from kronproof import Use, chain, use
from kronproof_checks.classification.capacity_signal import (
    CHECKS,
    FACTORS,
    LABEL,
    LOSS,
    LOUD,
    SIGNAL,
    SIZES,
    SPREAD,
    THRESHOLD,
    both_sides,
    volume,
)
from kronproof_checks.classification.capacity_upper import PRIOR
from kronproof_checks.classification.setting import Case, at, draws, paper
from kronproof_checks.classification.textbook import full_rank, normal

# On any random numbers.
NUMBERS = dict.fromkeys(("u", "u1", "u2", "u3", "mine"), "random real")
NUMBERS |= dict.fromkeys(("t", "c1", "c2", "c3"), "real") | {"other": "random real[2..L]"}
on_numbers = partial(paper.claim, vars=NUMBERS)
on_numbers(
    f"{LABEL}.markov", "Prob(u >= t) <= exp(-t)", given=["integrable(exp(u))", "Mean(exp(u)) == 1"]
)
on_numbers(
    f"{LABEL}.union",
    "Prob(u >= t) <= Prob(u1 >= c1) + Prob(u2 >= c2) + Prob(u3 >= c3)",
    given=["u < t or u1 >= c1 or u2 >= c2 or u3 >= c3"],
)
BEST = "Max(other[k], (k, 2, L))"
on_numbers(
    f"{LABEL}.shannon",
    chain(f"Prob({BEST} >= mine)")
    .le(f"Prob(-mine >= -t) + Prob({BEST} >= t)")
    .le("Prob(-mine >= -t) + Sum(Prob(other[k] >= t), (k, 2, L))")
    .le("Prob(-mine >= -t) + (L - 1)*exp(-t)"),
    given=["L >= 2", "All(Prob(other[k] >= t) <= exp(-t), (k, 2, L))"],
)


def union(event: tuple[str, str], *causes: tuple[str, str]) -> Use:
    """The union bound, for events that a random number reaches a level."""
    names = ("u", "t", "u1", "c1", "u2", "c2", "u3", "c3")
    terms = (term for pair in (event, *causes) for term in pair)
    return use(f"{LABEL}.union", dict(zip(names, terms, strict=True)))


TYPES = {name: f"random {type}" for name, type in FACTORS.items()} | NUMBERS | {"s": "real"}
TYPES |= {f"F_{x}": f"random matrix(m{i}, m{i} - n{i}, (k, 2, L))" for i, x in enumerate("AB", 1)}
A, B, X, Z = draws(2, 1), draws(2, 1), draws(1, 1), draws(2, 2)
CASE: Case = {"m1": 2, "m2": 2, "n1": 1, "n2": 1, "L": 2, "t": 1, "sigma": "1e-13", "s": "1e26/4"}
CASE |= {"A": A, "B": B, "X": X, "Z": Z, "F_A": [draws(2, 1)], "F_B": [draws(2, 1)]}
CASE |= {"G_A": [A[1], [f"-{A[0][0]}"]], "G_B": [B[1], [f"-{B[0][0]}"]]}


def signal(sigma: object) -> list[list[str]]:
    """The case's Y."""
    return [[f"{A[i][0]}*{X[0][0]}*{B[j][0]} + {sigma}*{Z[i][j]}" for j in (0, 1)] for i in (0, 1)]


CASE["Y"] = signal(CASE["sigma"])
claim = partial(paper.claim, vars=TYPES, case=CASE)


def standard(G_A: str, G_B: str) -> list[str]:
    return [normal(G_A, "m1*(m1 - n1)"), normal(G_B, "m2*(m2 - n2)")]


# A wrong class, first for a fixed signal y.
FIXED = {"y": "matrix(m1, m2)", "G": "random matrix(m1, width)", "width": "integer"}
CHECKS_APART = CASE | {"G_A": draws(2, 1), "G_B": draws(2, 1), "G": draws(2, 1), "width": 1}
CHECKS_APART["y"] = [[0, 0], [0, 0]]
on_wrong = partial(paper.claim, vars=TYPES | FIXED, case=CHECKS_APART)
claim(
    f"{LABEL}.defined",
    "det(I(m1) + s*Y*Y.T) > 0 and det(I(m2) + s*Y.T*Y.T.T) > 0",
    given=["s > 0"],
)
FORM = "kron(I(width), s*y*y.T)"
on_wrong(
    f"{LABEL}.blocks",
    chain(f"det(I(m1*width) + I(m1*width)*{FORM})")
    .eq("det(kron(I(width), I(m1) + s*y*y.T))")
    .eq("det(I(m1) + s*y*y.T)^width"),
    given=["s > 0", "width >= 1"],
)
SCORE = "exp(-(s*norm(G.T*y)^2)/2)"
on_wrong(
    f"{LABEL}.laplace",
    f"det(I(m1) + s*y*y.T) > 0 and integrable({SCORE})"
    f" and Mean({SCORE}) == exp(-(width*{volume('y')})/2)",
    given=["s > 0", normal("G", "m1*width")],
    uses=[
        *(f"{LABEL}.blocks", use(f"{LABEL}.square", {"Y": "y"})),
        use("textbook.laplace", {"U": "vec(G)", "S": "I(m1*width)", "T": FORM}),
    ],
)
OWN, WRONG = both_sides("G_A", "G_B"), both_sides("F_A[k]", "F_B[k]")
by_rows = {"G": "G_B", "y": "y.T", "m1": "m2", "m2": "m1", "width": "m2 - n2"}
by_columns = {"G": "G_A", "width": "m1 - n1"}
APART = [*SIZES[:3], *standard("G_A", "G_B")]
on_wrong(
    f"{LABEL}.fixed",
    f"Prob({at(OWN, {'Y': 'y'})} >= t) <= exp(-t)",
    given=[*APART, "independent(G_A, G_B)"],
    uses=[
        *(use(f"{LABEL}.laplace", side) for side in (by_rows, by_columns)),
        use(f"{LABEL}.markov", {"u": at(OWN, {"Y": "y"})}),
    ],
)
arguments = "(a, matrix(m1, m1 - n1)), (b, matrix(m2, m2 - n2)), (y, matrix(m1, m2))"
EVIDENCE = f"Lambda({at(both_sides('a', 'b'), {'Y': 'y'})}, {arguments})"
on_wrong(
    f"{LABEL}.wrong",
    f"Prob({OWN} >= t) <= exp(-t)",
    given=[*APART, "independent(G_A, G_B, Y)"],
    uses=[
        *(f"{LABEL}.defined", use(f"{LABEL}.fixed", for_any=["y"])),
        use("textbook.fubini", {"U": "G_A", "V": "G_B", "W": "Y", "f": EVIDENCE, "p": "exp(-t)"}),
    ],
)

# The true class.
OWN_CHECKS = [*standard("G_A", "G_B"), *CHECKS]
QUIET = "exp(-m1/2) + exp(-m2/2) + 2/(m1*m2)"
claim(
    f"{LABEL}.length",
    "Prob(norm(Z)^2 >= 2*m1*m2) <= 2/(m1*m2)",
    given=[normal("Z", "m1*m2")],
    uses=[use("gaussian.length", {"g": "vec(Z)", "rows": "m1*m2"})],
)
claim(
    f"{LABEL}.quiet",
    f"Prob({LOSS} >= 20*m1*m2) <= {QUIET}",
    given=[*SIZES, SIGNAL, *OWN_CHECKS, normal("Z", "m1*m2")],
    uses=[
        *(f"{LABEL}.loss", f"{LABEL}.length", union((LOSS, "20*m1*m2"), *LOUD)),
        *(use("gaussian.tail", {"G": G}) for G in ("G_A", "G_B")),
    ],
)
DRAWN = ["n1 <= n2", *PRIOR[:4], normal("X.T", "n2*n1"), "independent(A, B, X, Z)"]
VOLUMES = {  # each logarithm, with the rows and the variance of its normal matrix
    "log(det(A.T*A))": ("volume", {"G": "A", "rows": "m1", "v": "1/n1"}),
    "log(det(X.T.T*X.T))": ("volume", {"G": "X.T", "rows": "n2", "v": "1"}),
    "log(det((B*X.T).T*(B*X.T))/det(X.T.T*X.T))": (
        "ratio",
        {"G": "B", "F": "X.T", "rows": "m2", "v": "1/n2"},
    ),
}
FULL = " and ".join(map(full_rank, ("A", "X.T", "(B*X.T)")))
THIN = [(f"-{u}", "n1*(4 - log({rows}) - log({v}))".format(**x)) for u, (_, x) in VOLUMES.items()]
claim(
    f"{LABEL}.thin",
    " and ".join([FULL, *(f"Prob({u} >= {level}) <= 6/n1" for u, level in THIN)]),
    given=DRAWN,
    uses=[use(f"gaussian.{name}.tail", x) for name, x in VOLUMES.values()],
)
NARROW = (f"-{SPREAD}", "n1*(12 - log(m2))")
claim(
    f"{LABEL}.spread",
    f"{FULL} and Prob({' >= '.join(NARROW)}) <= 18/n1",
    given=DRAWN,
    uses=[f"{LABEL}.thin", union(NARROW, *THIN)],
)
MODEL = [*SIZES, *DRAWN, normal("Z", "m1*m2"), SIGNAL, *OWN_CHECKS]
WEAK = (f"-({OWN})", f"-({THRESHOLD})")
claim(
    f"{LABEL}.own",
    f"Prob({' >= '.join(WEAK)}) <= 18/n1 + {QUIET}",
    given=MODEL,
    uses=[
        *(f"{LABEL}.{name}" for name in ("defined", "spread", "quiet", "evidence")),
        union(WEAK, (LOSS, "20*m1*m2"), NARROW, ("0", "1")),
    ],
)

RATE = "(prelog_exact*(-log(sigma^2) + log(m2) - log(m1 + m2) - 13) - 11)"
paper.claim(
    f"{LABEL}.exponent",
    f"log(L) - ({THRESHOLD}) <= -m1*m2",
    given=[*SIZES, f"log(L) <= m1*m2*{RATE}"],
    vars=TYPES,
    case=CASE,
)
on_numbers(f"{LABEL}.count", "(L - 1)*exp(-t) <= exp(c1)", given=["log(L) - t <= c1"])
OTHERS = [*standard("F_A[k]", "F_B[k]"), "independent(F_A[k], F_B[k], Y)"]
MODEL += ["L >= 2", *(f"All({fact}, (k, 2, L))" for fact in OTHERS)]
ERROR = f"Prob(Max({WRONG}, (k, 2, L)) >= {OWN})"
SMALL = f"18/n1 + {QUIET} + exp(-m1*m2)"
claim(
    f"{LABEL}.others",
    f"All(Prob({WRONG} >= t) <= exp(-t), (k, 2, L))",
    given=[*SIZES, *MODEL[-4:]],
    uses=[
        f"{LABEL}.defined",
        use(f"{LABEL}.wrong", {"G_A": "F_A[k]", "G_B": "F_B[k]"}, for_all=("k", 2, "L")),
    ],
)
claim(
    f"{LABEL}.lower",
    f"{ERROR} <= {SMALL}",
    given=[*MODEL, f"log(L) <= m1*m2*{RATE}"],
    uses=[
        *(f"{LABEL}.{name}" for name in ("defined", "own", "exponent")),
        use(f"{LABEL}.checks", logical=False),
        use(f"{LABEL}.others", {"t": THRESHOLD}),
        use(f"{LABEL}.count", {"t": THRESHOLD, "c1": "-m1*m2"}),
        use(f"{LABEL}.shannon", {"other[k]": WRONG, "mine": OWN, "t": THRESHOLD}),
    ],
    note="The classes are alike, so this bounds the mean error. Maximum likelihood does no worse.",
)
