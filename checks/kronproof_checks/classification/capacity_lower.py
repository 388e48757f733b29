"""Ours: a classifier that reaches the exact prelog.

The signal Y is of the first class, whose parity checks are G_A and G_B. Those of class k are F_A[k]
and F_B[k]. The classifier picks the class with the most evidence, which is that of least score.
"""

from kronproof import Use, chain, use
from kronproof_checks.classification import capacity_signal as signal
from kronproof_checks.classification.capacity_signal import LOSS, SIZES, THRESHOLD, both_sides
from kronproof_checks.classification.capacity_upper import PRIOR, sharpened
from kronproof_checks.classification.setting import Case, at, coin, draws
from kronproof_checks.classification.textbook import full_rank, normal

OTHERS = ("k", 2, "L")


def for_others(fact: str) -> str:
    return f"All({fact}, (k, 2, L))"


# On any random numbers.
numbers = sharpened.section(
    vars={"u u1 u2 u3 mine": "random real", "t c1 c2 c3": "real", "other": "random real[2..L]"}
)
numbers.claim(
    ".markov", "Prob(u >= t) <= exp(-t)", given=["integrable(exp(u))", "Mean(exp(u)) == 1"]
)
UNION = "Prob(u >= t) <= Prob(u1 >= c1) + Prob(u2 >= c2) + Prob(u3 >= c3)"
numbers.claim(".union", UNION, given=["u < t or u1 >= c1 or u2 >= c2 or u3 >= c3"])
BEST = "Max(other[k], (k, 2, L))"
numbers.claim(
    ".shannon",
    chain(f"Prob({BEST} >= mine)")
    .le(f"Prob(-mine >= -t) + Prob({BEST} >= t)")
    .le("Prob(-mine >= -t) + Sum(Prob(other[k] >= t), (k, 2, L))")
    .le("Prob(-mine >= -t) + (L - 1)*exp(-t)"),
    given=["L >= 2", for_others("Prob(other[k] >= t) <= exp(-t)")],
)
numbers.claim(".count", "(L - 1)*exp(-t) <= exp(c1)", given=["log(L) - t <= c1"])


def union(event: tuple[str, str], *causes: tuple[str, str]) -> Use:
    """The union bound, for events that a random number reaches a level."""
    names = ("u", "t", "u1", "c1", "u2", "c2", "u3", "c3")
    terms = (term for pair in (event, *causes) for term in pair)
    return use(".union", dict(zip(names, terms, strict=True)))


def noise(sigma: str) -> Case:
    """The part of the case that depends on σ."""
    Y = [[f"{A[i][0]}*{X[0][0]}*{B[j][0]} + {sigma}*{Z[i][j]}" for j in (0, 1)] for i in (0, 1)]
    return {"sigma": sigma, "s": f"1/(4*({sigma})^2)", "Y": Y}


def standard(G_A: str, G_B: str) -> list[str]:
    return [normal(G_A, "m1*(m1 - n1)"), normal(G_B, "m2*(m2 - n2)")]


TYPES = {names: f"random {type}" for names, type in signal.FACTORS.items()} | {"s t": "real"}
TYPES |= {f"F_{x}": f"random matrix(m{i}, m{i} - n{i}, (k, 2, L))" for i, x in enumerate("AB", 1)}
A, B, X, Z = draws(2, 1), draws(2, 1), draws(1, 1), draws(2, 2)
CASE: Case = {"m1 m2 L": 2, "n1 n2 t": 1, "A": A, "B": B, "X": X, "Z": Z} | noise("1e-13")
CASE |= {"G_A": [A[1], [f"-{A[0][0]}"]], "G_B": [B[1], [f"-{B[0][0]}"]]}
CASE |= {"F_A": [draws(2, 1)], "F_B": [draws(2, 1)]}
checked = sharpened.section(vars=TYPES, case=CASE)
DEFINED = "det(I(m1) + s*Y*Y.T) > 0 and det(I(m2) + s*Y.T*Y.T.T) > 0"
checked.claim(".defined", DEFINED, given=["s > 0"])

# A wrong class, first for a fixed signal y.
wrong = checked.section(
    vars={"y": "matrix(m1, m2)", "G": "random matrix(m1, width)", "width": "integer"},
    case={"G G_A": draws(2, 1), "G_B": draws(2, 1), "width": 1, "y": [[0, 0], [0, 0]]},
)
FORM, SCORE = "kron(I(width), s*y*y.T)", "exp(-(s*norm(G.T*y)^2)/2)"
wrong.claim(
    ".blocks",
    chain(f"det(I(m1*width) + I(m1*width)*{FORM})")
    .eq("det(kron(I(width), I(m1) + s*y*y.T))")
    .eq("det(I(m1) + s*y*y.T)^width"),
    given=["s > 0", "width >= 1"],
)
laplace = use("textbook.laplace", U="vec(G)", S="I(m1*width)", T=FORM)
wrong.claim(
    ".laplace",
    f"det(I(m1) + s*y*y.T) > 0 and integrable({SCORE})"
    f" and Mean({SCORE}) == exp(-(width*{signal.volume('y')})/2)",
    given=["s > 0", normal("G", "m1*width")],
    uses=[".blocks", use(".square", Y="y"), laplace],
)
OWN, WRONG = both_sides("G_A", "G_B"), both_sides("F_A[k]", "F_B[k]")
apart = wrong.section(given=[*SIZES[:3], *standard("G_A", "G_B")])
FIXED = both_sides("G_A", "G_B", "y")
by_rows = use(".laplace", G="G_B", y="y.T", m1="m2", m2="m1", width="m2 - n2")
apart.claim(
    ".fixed",
    f"Prob({FIXED} >= t) <= exp(-t)",
    given=["independent(G_A, G_B)"],
    uses=[by_rows, use(".laplace", G="G_A", width="m1 - n1"), use(".markov", u=FIXED)],
)
ARGUMENTS = "(a, matrix(m1, m1 - n1)), (b, matrix(m2, m2 - n2)), (y, matrix(m1, m2))"
EVIDENCE = f"Lambda({both_sides('a', 'b', 'y')}, {ARGUMENTS})"
fubini = use("textbook.fubini", U="G_A", V="G_B", W="Y", f=EVIDENCE, p="exp(-t)")
apart.claim(
    ".wrong",
    f"Prob({OWN} >= t) <= exp(-t)",
    given=["independent(G_A, G_B, Y)"],
    uses=[".defined", use(".fixed", for_any=["y"]), fubini],
)
OTHER_CHECKS = [*map(for_others, [*standard("F_A[k]", "F_B[k]"), "independent(F_A[k], F_B[k], Y)"])]
checked.claim(
    ".others",
    for_others(f"Prob({WRONG} >= t) <= exp(-t)"),
    given=[*SIZES, "L >= 2", *OTHER_CHECKS],
    uses=[".defined", use(".wrong", G_A="F_A[k]", G_B="F_B[k]", for_all=OTHERS)],
)

# The true class.
DRAWN = ["n1 <= n2", *PRIOR[:4], normal("X.T", "n2*n1"), "independent(A, B, X, Z)"]
VOLUMES = {  # each logarithm, with the rows and the variance of its normal matrix
    "log(det(A.T*A))": use("gaussian.volume.tail", G="A", rows="m1", v="1/n1"),
    "log(det(X.T.T*X.T))": use("gaussian.volume.tail", G="X.T", rows="n2", v="1"),
    "log(det((B*X.T).T*(B*X.T))/det(X.T.T*X.T))": use(
        "gaussian.ratio.tail", G="B", F="X.T", rows="m2", v="1/n2"
    ),
}
FULL = " and ".join(map(full_rank, ("A", "X.T", "(B*X.T)")))
THIN = [(f"-{u}", at("n1*(4 - log(rows) - log(v))", tail.at)) for u, tail in VOLUMES.items()]
NARROW, WEAK = (f"-{signal.SPREAD}", "n1*(12 - log(m2))"), (f"-({OWN})", f"-({THRESHOLD})")
checked.claim(
    ".spread",
    f"{FULL} and Prob({' >= '.join(NARROW)}) <= 18/n1",
    given=DRAWN,
    uses=[*VOLUMES.values(), union(NARROW, *THIN)],
)
FIRST = [*SIZES, *DRAWN, normal("Z", "m1*m2"), signal.SIGNAL]
own = checked.section(given=[*FIRST, *standard("G_A", "G_B"), *signal.CHECKS])
QUIET, HEAVY_LOSS = "exp(-m1/2) + exp(-m2/2) + 2/(m1*m2)", (LOSS, "20*m1*m2")
length = use("gaussian.length", g="vec(Z)", rows="m1*m2")
own.claim(".length", "Prob(norm(Z)^2 >= 2*m1*m2) <= 2/(m1*m2)", uses=[length])
norms = [use("gaussian.tail", G=G) for G in ("G_A", "G_B")]
own.claim(
    ".quiet",
    f"Prob({LOSS} >= 20*m1*m2) <= {QUIET}",
    uses=[".loss", ".length", union(HEAVY_LOSS, *signal.LOUD), *norms],
)
own.claim(
    ".own",
    f"Prob({' >= '.join(WEAK)}) <= 18/n1 + {QUIET}",
    uses=[
        ".defined",
        ".spread",
        ".quiet",
        ".evidence",
        union(WEAK, HEAVY_LOSS, NARROW, ("0", "1")),
    ],
)

# All classes, if they have such checks.
RATE = "(prelog_exact*(-log(sigma^2) + log(m2) - log(m1 + m2) - 13) - 11)"
FEW, SMALL = f"log(L) <= m1*m2*{RATE}", f"18/n1 + {QUIET} + exp(-m1*m2)"
checked.claim(".exponent", f"log(L) - ({THRESHOLD}) <= -m1*m2", given=[*SIZES, FEW])
MISTAKEN = f"Prob(Max({WRONG}, (k, 2, L)) >= {OWN})"
own.claim(
    ".checked",
    f"{MISTAKEN} <= {SMALL}",
    given=["L >= 2", *OTHER_CHECKS, FEW],
    uses=[
        *(".defined", ".own", ".exponent", use(".others", t=THRESHOLD)),
        use(".count", t=THRESHOLD, c1="-m1*m2"),
        use(".shannon", {"other[k]": WRONG}, mine=OWN, t=THRESHOLD),
    ],
)

# In the model, the factors of class k are A_other[k] and B_other[k]. Each class draws its checks
# from its own spans and coins, by the same two functions. W_A and W_B are any normal matrices.
MODEL = [*FIRST, "L >= 2", *standard("W_A", "W_B")]
CHECKS, exist, alike = {}, [], []
for i, x in enumerate("AB", 1):
    rows, size, width, coins = f"m{i}", f"n{i}", f"m{i} - n{i}", f"coins_{x}"
    TYPES |= {f"{x}_other": f"random matrix({rows}, {size}, (k, 2, L))", coins: "random real[1..L]"}
    TYPES[f"W_{x}"] = f"random matrix({rows}, {width})"
    TYPES[f"check_{x}"] = f"function(matrix({rows}, {rows}), real) -> matrix({rows}, {width})"
    CASE |= {f"W_{x}": draws(2, 1), f"{x}_other": [draws(2, 1)], coins: [coin(), coin()]}
    CASE[f"check_{x}"] = "Lambda(Zero(2, 1), (p, matrix(2, 2)), t)"
    MODEL.append(for_others(normal(f"{x}_other[k]", f"{rows}*{size}", f"1/{size}")))
    MODEL += [f"All({coins}[k] ~ Uniform(0, 1), (k, 1, L))", f"independent({x}, {coins}[1])"]
    CHECKS[f"G_{x}"] = f"check_{x}(meet({x}, {x}), {coins}[1])"
    CHECKS[f"F_{x}[k]"] = f"check_{x}(meet({x}_other[k], {x}_other[k]), {coins}[k])"
    first = {"A": x, "coin": f"{coins}[1]", "v": f"1/{size}", "width": width}
    other = {"other": f"{x}_other[k]", "toss": f"{coins}[k]", "f": f"check_{x}"}
    exist.append(use(".checks", first, W=f"W_{x}"))
    alike.append(use(".checks.alike", first | other, for_all=OTHERS))
MODEL.append(for_others("independent(A_other[k], B_other[k], coins_A[k], coins_B[k], Y)"))
model = sharpened.section(vars=TYPES, case=CASE, given=MODEL)

ACROSS = (f"AlmostSurely({fact})" for fact in signal.CHECKS)
GOOD, ERROR = at(" and ".join([*standard("G_A", "G_B"), *ACROSS]), CHECKS), at(MISTAKEN, CHECKS)
model.claim(".first", f"Exists({GOOD}, check_A, check_B)", uses=exist)
model.claim(
    ".drawn",
    f"implies({GOOD}, {ERROR} <= {SMALL})",
    given=[FEW],
    uses=[".defined", *alike, use(".checked", CHECKS)],
)
model.claim(
    ".lower",
    f"Exists({GOOD} and {ERROR} <= {SMALL}, check_A, check_B)",
    given=[FEW],
    uses=[".defined", ".first", use(".drawn", for_any=["check_A", "check_B"])],
    note="The classes are alike, so this bounds the mean error. Maximum likelihood does no worse.",
)
