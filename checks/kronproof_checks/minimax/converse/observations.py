"""The proof of Theorem 4, (123) to (136): the observations, and recovering the coefficients."""

import numpy as np

from kronproof import chain, use
from kronproof_checks.minimax.converse import estimator
from kronproof_checks.minimax.converse.estimator import FARTHEST, RADII, A, B
from kronproof_checks.minimax.crosschecks.coefficients import turn
from kronproof_checks.minimax.setting import beside, paper

TYPES = {"X W": "matrix(p1, p2)", "A": "matrix(p1, p1)", "B": "matrix(p2, p2)"}
TYPES |= {"a": "vector(p1)", "a_hat": "vector(p1)", "x": "vector(p1*p2)", "noise": "real"}
claim = paper.section(vars=TYPES).claim

claim("123", "kron(A, B) == kron(I(p1) + (A - I(p1)), I(p2) + (B - I(p2)))", note="Δ₁ is A − I.")
PARTS = ("kron(I(p1), Delta2)", "kron(Delta1, I(p2))", "kron(Delta1, Delta2)")
PERTURBATION, RADIUS = f"({' + '.join(PARTS)})", f"norm(kron({A}, {B}) - I(atoms))"
claim(
    "124.norm",
    chain(RADIUS)
    .eq(f"norm{PERTURBATION}")
    .le(" + ".join(f"norm({part})" for part in PARTS))
    .eq("norm(I(p1))*norm(Delta2) + norm(Delta1)*norm(I(p2)) + norm(Delta1)*norm(Delta2)")
    .le(FARTHEST),
    given=RADII,
)
claim(
    "124",
    f"{RADIUS} <= r",
    given=[*RADII, estimator.INSIDE],
    uses=["124.norm"],
    note="(18) has a strict inequality, but Theorem 4 assumes (18) as well.",
)
paper.definition(
    "125",
    "The class of Theorem 4: the dictionaries (50) with unit columns, at radii that meet (51).",
    uses=["124"],
    note="(124) puts this class inside the ball. It does not put the ball inside this class.",
)

Y = f"({A}*X*{B}.T + W)"
LEAK, OTHER_LEAK = f"column({A}*X*Delta2.T, j)", f"column({B}*X.T*Delta1.T, j)"  # A_p x, B_p x
SPLIT_126 = f"column({Y}, j) == {A}*column(X, j) + {LEAK}"
SPLIT_127 = f"column({Y}.T, j) == {B}*column(X.T, j) + {OTHER_LEAK}"


def rows(piece: str) -> str:
    """The rows i p₂ + piece of A ⊗ Δ₂, times x_n."""
    return f"kron(I(p1), basis(p2, {piece}).T)*kron({A}, Delta2)*vec(X.T)"


claim("126", SPLIT_126, given=["1 <= j <= p2"])
claim("126.rows", f"{rows('n - p2*floor((n - 1)/p2)')} == {LEAK}", given=["n >= 1", "1 <= j <= p2"])
claim("127", SPLIT_127, given=["1 <= j <= p1"])
claim(
    "127.rows",
    "1 <= (n - 1 - p1*floor((n - 1)/p1))*p2 + i <= atoms",
    given=["n >= 1", "0 <= i <= p2 - 1"],
)
paper.claim(
    "128",
    "Mean(Indicator(l in S)) == s/width",
    given=["s <= width", "S ~ Subsets(width, s)", "1 <= l <= width"],
    vars={"S": "random set(width)"},
    note="The square of an entry is 1 on the support S, and 0 off it. Here `width` is p.",
)
claim(
    "129",
    "Sum(single, (i, 1, atoms))/Sum(sigma^2, (i, 1, atoms)) == s/(atoms*sigma^2)",
    uses=beside("128"),
    note="Here m = p.",
)
claim(
    "130",
    "norm(A)^2 == Sum(norm(column(A, l))^2, (l, 1, p1))",
    note="For Â − A. It holds for every outcome, and so for the means.",
)
claim(
    "131",
    chain("norm(a_hat - a)^2").le("2*(norm(a_hat)^2 + norm(a)^2)").le(4, "b"),
    given=["norm(a) == 1", "norm(a_hat) <= 1"],
)

paper.definition("132", "C is the event that every entry of the noise has |η_(n,l)| ≤ 0.4.")
ROW, IN_RANGE = f"{PERTURBATION}.T*basis(atoms, l)", "1 <= l <= atoms"
claim(
    "133",
    f"inner(basis(atoms, l), kron({A}, {B})*x - x) + noise == inner({ROW}, x) + noise",
    given=[IN_RANGE],
)
SPREAD = "(norm(Delta1) + norm(Delta2) + norm(Delta1)*norm(Delta2))"
claim(
    "134",
    chain(f"Abs(inner({ROW}, x) + noise)")
    .le(f"norm({ROW})*norm(x) + Abs(noise)")
    .le(f"{SPREAD}*norm(x) + Abs(noise)")
    .le("(r1 + r2 + r1*r2)*sqrt(s) + Abs(noise)"),
    given=[IN_RANGE, *RADII, "norm(x)^2 == s"],
)
claim(
    "135",
    "1 + level > 0.5 and -0.5 < level < 0.5 and -1 + level < -0.5",
    given=[
        "Abs(level) <= (r1 + r2 + r1*r2)*sqrt(s) + Abs(noise)",
        estimator.NEAR_IDENTITY,
        "Abs(noise) < 0.4",
    ],
    uses=beside("133", "134"),
    note="`level` is y − x. We leave out |η| = 0.4, which has probability 0, since the paper "
    "claims only probability 1.",
)

paper.let("nu_C", "erf(0.4/(sigma*sqrt(2)))")  # the ν of (139): that one entry is within 0.4
paper.let("miss", "1 - nu_C^(atoms*N)")  # P(C^c), as the entries are independent
PRINTED_TAIL = "exp(-0.08*atoms*N/sigma^2)"
claim("136", f"miss <= {PRINTED_TAIL}", given=[estimator.QUIET])

# Errata and repairs.
SMALLEST = {"p1 p2 j": 1, "Delta1 Delta2": [[0]], "X": [[1]], "W": [["1/10"]]}
TYPICAL = {"p1": 8, "p2": 16, "j": 2, "n": 1, "Delta1": turn(8), "Delta2": turn(16)}
TYPICAL |= {"W": [["1/10"] * 16] * 8, "X": np.diag([1, -1, 1, 1, -1] + [0] * 11)[:8]}
paper.erratum(
    "126",
    "The noise η′_(n,j) is left out. Step (g) of (138) has it.",
    kind="typo",
    witness=SMALLEST,
    at_scale=TYPICAL,
    repair=f"{SPLIT_126} + column(W, j)",
)
paper.erratum(
    "126.rows",
    "The rows of A_p are set by the piece j, and not by the sample n. So A_p changes with j.",
    kind="typo",
    witness={"p1": 1, "p2": 2, "n": 1, "j": 2, "Delta1": [[0]], "X": [[0, 1]]}
    | {"Delta2": [[0, "40/401"], [0, "-2/401"]]},
    at_scale=TYPICAL,
    repair=f"{rows('j')} == {LEAK}",
    given=["1 <= j <= p2"],
)
paper.erratum(
    "127",
    "The noise η″_(n,j) is left out.",
    kind="typo",
    witness=SMALLEST,
    at_scale=TYPICAL,
    repair=f"{SPLIT_127} + column(W.T, j)",
)
paper.erratum(
    "127.rows",
    "The rows of B_p start at 0 and are set by n. They should be (j − 1)p₂ + i, for i in 1..p₂.",
    kind="typo",
    witness={"p1": 2, "p2": 2, "n": 1, "i": 0},
    at_scale={"p1": 8, "p2": 16, "n": 9, "i": 0},
    repair=f"kron(basis(p1, j).T, I(p2))*kron(Delta1, {B})*vec(X.T) == {OTHER_LEAK}",
    given=["1 <= j <= p1"],
)
paper.claim("136.repaired.erfc", "erfc(level) <= exp(-level^2)", given=["level >= 0"])
TAIL = "erfc(0.4/(sigma*sqrt(2)))"  # 2Q(0.4/σ)
by_erfc = use("136.repaired.erfc", level="0.4/(sigma*sqrt(2))")
paper.claim("136.repaired.tail", f"{TAIL} <= exp(-0.08/sigma^2)", uses=[by_erfc])
paper.erratum(
    "136",
    "A union bound multiplies the tail by pN; it does not put pN in the exponent.",
    witness={"sigma": "0.4", "p1": 2, "p2": 2, "N": 2},
    at_scale={"sigma": "0.1", "p1": 8, "p2": 16, "N": 1000},
    repair="miss <= atoms*N*exp(-0.08/sigma^2)",
    uses=["136.repaired.tail"],
    given=[],
)
