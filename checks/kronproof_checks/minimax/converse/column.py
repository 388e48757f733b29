"""The proof of Theorem 4, (137) to (145): the error of one column.

The three expectations of (138) are opaque. The first line of each of (140), (142) and (145) expands
one into moments, and is a test in `crosschecks.moments`.
"""

import numpy as np

from kronproof import chain, use
from kronproof_checks.minimax.converse import estimator
from kronproof_checks.minimax.converse.estimator import QUIET, SPARSE, SYMMETRIC
from kronproof_checks.minimax.crosschecks.coefficients import turn
from kronproof_checks.minimax.setting import beside, paper, quantity, renamed

TYPES = {"a a_hat a_tilde x": "vector(p1)", "Xs leaks noises": "matrix(p1, N*p2)"}
TYPES |= {"A": "matrix(p1, p1)", "x_l x_hat_l": "vector(N*p2)", "piece": "vector(p1, (i, 1, N*p2))"}
column = paper.section(vars=TYPES | {"q w size diagonal drift twist": "real"})
claim, ours = column.claim, column.section(provenance="ours").claim
for name, place in (("noise", "first"), ("crosstalk", "second"), ("leak", "third")):
    quantity(f"{name}_term", f"the {place} expectation in (138)", nonnegative=True)

paper.claim(
    "137",
    "Mean(error) <= Mean(error*Indicator(worst <= 0.4)) + 4*Prob(worst > 0.4)",
    given=["0 <= error <= 4"],
    vars={"error worst": "random real"},
    uses=beside("131"),
    note="`error` is ‖â_l − a_l‖², and `worst` the largest |η_(n,l)|. (136) is put in at (146).",
)

ours("138.projection", "norm(x/Max(1, norm(x)) - a)^2 <= norm(x - a)^2", given=["norm(a) == 1"])
YS = "(A*Xs + leaks + noises)"  # (126)
TERMS = {"x": "gain*noises*x_l", "y": "a - gain*A*Xs*x_l", "z": "gain*leaks*x_l"}
claim(
    "138",
    chain("norm(a_hat - a)^2")
    .eq("norm(a_tilde/Max(1, norm(a_tilde)) - a)^2")
    .le("norm(a_tilde - a)^2", "d", uses=[use("138.projection", x="a_tilde")])
    .eq(f"norm(gain*{YS}*x_hat_l - a)^2", "e", uses=beside("57"))
    .eq(f"norm(gain*{YS}*x_l - a)^2", "f", uses=beside("135"))
    .eq("norm({x} - ({y}) + {z})^2".format(**TERMS), "g", uses=beside("126.repaired"))
    .le("2*norm({x})^2 + 4*norm({y})^2 + 4*norm({z})^2".format(**TERMS), "h"),
    given=[
        *("norm(a) == 1", "x_hat_l == x_l", f"a_tilde == gain*{YS}*x_hat_l"),
        "a_hat == a_tilde/Max(1, norm(a_tilde))",
    ],
    note="For one outcome in C. The N p₂ pieces are the columns of Xs, leaks and noises.",
)

# The variance of an entry of the noise, given C.
paper.let("truncated", "sigma^2*(1 - 0.8/sigma*exp(-0.08/sigma^2)/(sqrt(2*pi)*nu_C))")
claim("139.nu", "erfc(-0.4/(sigma*sqrt(2)))/2 - erfc(0.4/(sigma*sqrt(2)))/2 == nu_C")
claim("139", "truncated <= sigma^2/nu_C", uses=beside("139.truncated"))

claim(
    "140.1",
    "norm(gain*Sum(x_l[i]*piece[i], (i, 1, N*p2)))^2"
    " == gain^2*Sum(Sum(x_l[i]*x_l[j]*inner(piece[j], piece[i]), (i, 1, N*p2)), (j, 1, N*p2))",
    note="One index runs over the pairs (n, j).",
)
DIAGONAL = "gain^2*Sum(Sum(Sum(single*truncated, (i, 1, p1)), (j, 1, p2)), (n, 1, N))"
LINE_I, LINE_J = "gain^2*N*p2*single*truncated", "gain^2*N*p2*single*(p1*sigma^2/nu_C)"
claim("140.i", f"{DIAGONAL} == {LINE_I}")
claim("140.j", f"{LINE_I} <= {LINE_J}", uses=["139"])
claim("140.nu", "nu_C >= 0.5", given=[QUIET])
claim("140.k", f"{LINE_J} <= 2*p1^2*sigma^2/(N*s)", given=[QUIET], uses=["140.nu"])
claim(
    "140",
    "noise_term <= 2*p1^2*sigma^2/(N*s)",
    given=[SPARSE, QUIET],
    uses=["140.2", "140.i", "140.j", "140.k"],
)

SUMS_142 = "1 - 2*gain*(p2*N)*single + gain^2*(p2*N)*({})"
TRUE_142 = SUMS_142.format("single + (p1 - 1 + p2 - 1)*double + (p2*N - p2)*single^2")
LINE_142 = SUMS_142.format("single + (p1 - 1)*single^2 + (p2*N - 1)*single^2")
ours(
    "142.2",
    f"{TRUE_142} <= {LINE_142}",
    given=[SPARSE],
    uses=beside("141"),
    note="The paper has an equality, by its table (141). The true moments give this.",
)
claim("142.3", f"{LINE_142} == p1/N*(1/s + 1/p2 - 2/atoms)")
claim("142.4", "p1/N*(1/s + 1/p2 - 2/atoms) <= 2*p1/N")
claim(
    "142",
    "crosstalk_term <= 2*p1/N",
    given=[SPARSE],
    uses=["57.uncorrelated", "142.1", "142.2", "142.3", "142.4"],
)

WHOLE = "kron(column(A, l), column(Delta2, t1))"  # a column of A ⊗ Δ₂
IN_RANGE = ["1 <= l <= p1", "1 <= j <= p2", "1 <= t1 <= p2"]
claim(
    "143",
    chain(f"norm(kron(I(p1), basis(p2, j).T)*{WHOLE})^2")
    .le(f"norm({WHOLE})^2", "l")
    .le("norm(column(A, l))^2*norm(Delta2)^2")
    .eq("r2^2"),
    given=[*IN_RANGE, "unit_columns(A)", "norm(Delta2) <= r2"],
)

# (145) needs four numbers of Δ₂, and E x_a² = q and E x_a² x_b² = w.
INVARIANTS = {"size": "norm(Delta2)^2", "diagonal": "Sum(Delta2[j, j]^2, (j, 1, p2))"}
INVARIANTS |= {"drift": "trace(Delta2)^2", "twist": "trace(Delta2*Delta2)"}
ONE_SAMPLE = "{q}*diagonal + {w}*(drift + twist + p1*size - 3*diagonal)"
ALLOWED = "size*p2*({q} + (atoms + p2 - 2)*{q}^2)"
FACTS = "0 <= diagonal <= size and drift <= p2*size and twist <= size"
one_sample, allowed = ONE_SAMPLE.format(q="q", w="w"), ALLOWED.format(q="q")
ours("145.facts", renamed(FACTS, INVARIANTS))
ours("145.scalar", renamed("size <= diagonal", INVARIANTS), given=["p2 == 1"])
one = column.section("145.sample", given=["q >= 0", "0 <= w <= q^2", FACTS], provenance="ours")
one.claim(".wide", f"{one_sample} <= {allowed}", given=["p2 >= 2"])
one.claim(".thin", f"{one_sample} <= {allowed}", given=["p2 == 1", "size <= diagonal"])
TOTAL, MOMENTS = "gain^2*N*({} + (N - 1)*single^2*{})", {"q": "single", "w": "double"}
EXPANDED = TOTAL.format(ONE_SAMPLE.format(**MOMENTS), "drift")
COUNTED = "gain^2*N*p2*(single + (atoms - 1)*single^2 + (N*p2 - 1)*single^2)"
ours(
    "145.total",
    chain(EXPANDED)
    .le(
        TOTAL.format(ALLOWED.format(**MOMENTS), "drift"),
        uses=[use("145.sample.wide", MOMENTS), use("145.sample.thin", MOMENTS)],
    )
    .le(TOTAL.format(ALLOWED.format(**MOMENTS), "p2*size"))
    .le(f"size*{COUNTED}")
    .le(f"r2^2*{COUNTED}"),
    given=[SPARSE, FACTS, "p2 >= 2 or size <= diagonal", "size <= r2^2"],
)
TRUE_145 = renamed(EXPANDED, INVARIANTS)
CONDITIONS = [SPARSE, "norm(Delta2)^2 <= r2^2", estimator.NEAR_IDENTITY, estimator.SHRINKING]
claim(
    "145.m",
    f"{TRUE_145} <= r2^2*{COUNTED}",
    given=CONDITIONS[:2],
    uses=["145.facts", "145.scalar", use("145.total", INVARIANTS), *beside("143", "144")],
)
THREE_PARTS = "r2^2*(p1/(N*s) + p1/N + 1)"
claim("145.3", f"r2^2*{COUNTED} <= {THREE_PARTS}")
claim("145.n", f"{THREE_PARTS} <= p1/N", given=CONDITIONS[2:])
claim(
    "145",
    "leak_term <= p1/N",
    given=CONDITIONS,
    uses=["57.uncorrelated", "145.1", "145.m", "145.3", "145.n"],
)
claim("footnote7", f"{THREE_PARTS} <= p1/N", given=[estimator.SHRINKING, "Max(p1, p2) <= N"])

# Errata and repairs.
paper.erratum(
    "140.i",
    "The sum over the m₁ entries is dropped. The factor m₁ comes back in step (j).",
    kind="typo",
    witness={"p1": 2, "p2": 1, "s": 1, "N": 2, "sigma": "0.4"},
    at_scale={"p1": 8, "p2": 16, "s": 5, "N": 100, "sigma": "0.1"},
    repair=f"{DIAGONAL} == p1*{LINE_I}",
)
paper.repair("140.j", f"p1*{LINE_I} <= {LINE_J}")
paper.repair("142", given=[SPARSE, SYMMETRIC])
paper.erratum(
    "143.3",
    "(50) only bounds ‖Δ₂‖_F by r₂, so the last sign should be ≤.",
    kind="typo",
    witness={"p1 p2 l j t1": 1, "A": [[1]], "Delta2": [[0]], "r2": "0.1"},
    at_scale={"p1": 8, "p2": 16, "l": 1, "j": 1, "t1": 2, "r2": "0.02"}
    | {"A": np.eye(8, dtype=int), "Delta2": turn(16)},
    repair="norm(column(A, l))^2*norm(Delta2)^2 <= r2^2",
)
paper.repair("145", given=[*CONDITIONS, SYMMETRIC])
