"""The proof of Lemma 2: the distance between two members, (100) to (103)."""

from itertools import compress, product
from math import prod

from hypothesis import given
from sympy import Abs, Eq, Product, Sum, Symbol, symbols

from kronproof import All, chain, use
from kronproof.constructions import packing
from kronproof.formulas.minimax_symbols import K, eps, k, m, p, r, t
from kronproof.matrices import Kron, MatrixSum, inner, kron, matrix, norm
from kronproof_checks.minimax.cases import ROUNDING, Packing, each_order
from kronproof_checks.minimax.directions import D0, D1, D2, as_constructed, length2, lengths, modes
from kronproof_checks.minimax.radius import (
    admissible,
    binomial_sum,
    factor,
    i,
    nonzero,
    one_member,
    ones,
    part,
    right_angles,
    weight,
    where,
    x,
)
from kronproof_checks.minimax.setting import P, paper

two_members = [*one_member, lengths[1], right_angles[1]]
difference = Kron(factor(D1), modes) - Kron(factor(D2), modes)

# The members differ in the first K1 modes, and agree in the rest.
K1 = Symbol("K1", integer=True, positive=True)
head, tail = (k, 1, K1), (k, K1 + 1, K)
overlap, most_overlap = inner(D1[k], D2[k]), p[k] * t * length2  # (76), through (84)
distinct = [t < 1, K1 <= K, All(Abs(overlap) <= most_overlap, head)]

# The set ℐ_i of (100) is renumbered as 1, …, K1.
scale = Product(p[k], head) / r ** (2 * K1 / K)
apart = paper.claim(
    "100",
    chain(norm(Kron(D1[k], head) - Kron(D2[k], head)) ** 2)
    .ge(2 * (scale - Product(Abs(overlap), head)))
    .ge(2 * (scale - Product(most_overlap, head)))
    .eq(2 * (1 - t**K1) * scale, "k")
    .ge(2 * (1 - t) * scale),
    given=[*lengths, *distinct],
    uses=[*as_constructed, use("76", logical=False)],
)

A = matrix("A", m[k], p[k], modes)
paper.claim("101", Eq(norm(Kron(A[k], modes)), Product(norm(A[k]), modes)))

sizes = symbols("n1:9", integer=True, positive=True)
W, X, Y, Z = (matrix(name, *sizes[2 * n : 2 * n + 2]) for n, name in enumerate("WXYZ"))
W2, X2, Y2, Z2 = (matrix(f"{name}2", *sizes[2 * n : 2 * n + 2]) for n, name in enumerate("WXYZ"))
paper.claim(
    "101.permuted",
    Eq(norm(kron(W, X, Y, Z)), norm(kron(W, Y, X, Z))),
    note="Every permutation is a series of swaps of neighbours.",
)
reordering = paper.claim(
    "101.differences",
    Eq(
        norm(kron(W, X, Y, Z) - kron(W2, X2, Y2, Z2)), norm(kron(W, Y, X, Z) - kron(W2, Y2, X2, Z2))
    ),
    note="Putting the distinct modes first needs this, for a difference of two products.",
    provenance="ours",
)

common = Kron(factor(D1), tail)
heads = Kron(factor(D1), head), Kron(factor(D2), head)
common_size = Product(p[k], tail)
nonzero_head = (i, 1, 2**K1 - 1)
parts_apart = Kron(part(D1), head) - Kron(part(D2), head)
# ‖⊗D_(k,1,l_k) − ⊗D_(k,1,l′_k)‖² over the k with i_k = 1, expanded as in (85).
directions_apart = (
    where(1, norm(D1[k]) ** 2, K1) + where(1, norm(D2[k]) ** 2, K1) - 2 * where(1, overlap, K1)
)
orthogonal_sum = Sum(
    weight(K1, 2) * where(0, norm(D0[k]) ** 2, K1) * directions_apart, nonzero_head
)
least_apart = 2 / r ** (2 * ones(K1) / K) * where(1, p[k], K1) * (1 - t)
least_sum = Sum(weight(K1, 2) * where(0, p[k], K1) * least_apart, nonzero_head)
before_m = common_size * norm(MatrixSum(weight(K1) * parts_apart, nonzero_head)) ** 2

members = [*two_members, *distinct, All(Eq(D2[k], D1[k]), tail)]
paper.claim(
    "102",
    chain(norm(difference) ** 2)
    .eq(norm(kron(heads[0], common) - kron(heads[1], common)) ** 2)
    .eq(norm(kron(heads[0] - heads[1], common)) ** 2, "l")
    .eq(norm(heads[0] - heads[1]) ** 2 * Product(norm(factor(D1)) ** 2, tail))
    .eq(before_m),
    given=members,
    uses=[*as_constructed, use(reordering, logical=False)],
)
line_m = paper.claim("102.m", Eq(before_m, orthogonal_sum), given=members)
line_n = paper.claim(
    "102.n",
    orthogonal_sum >= common_size * least_sum,
    given=members,
    uses=[use(apart, logical=False)],
)
two_modes = {K: 2, K1: 1, m: [3, 2], p: [1, 2], r: 4, t: "0.25", eps: "5.76"} | {
    D0: [[[1], [0], [0]], [[1, 1], [0, 0]]],
    D1: [[[0], ["0.5"], [0]], [[0, 0], ["0.5", "0.5"]]],
    D2: [[[0], [0], ["0.5"]], [[0, 0], ["0.5", "0.5"]]],
}
paper.erratum(
    line_m,
    "Line (m) drops the factor ∏p_k of the modes in which the members agree.",
    kind="typo",
    witness=two_modes,
    repair=Eq(before_m, common_size * orthogonal_sum),
)
paper.erratum(
    line_n,
    "This is the same slip: line (n) rightly has the factor ∏p_k that line (m) dropped.",
    kind="typo",
    witness=two_modes,
)


@paper.property(
    "102.n.repaired",
    "With the factor restored, (n) holds term by term: this is (100) for the k with i_k = 1.",
    states=common_size * orthogonal_sum >= common_size * least_sum,
    given=members,
    uses=[apart],
    cases=4,
)
@given(each_order)
def every_subset_of_modes(cases: tuple[Packing, ...]) -> None:
    for case in cases:
        for digits in list(product((0, 1), repeat=len(case.m)))[1:]:
            pairs = [mode.directions[:2] for mode in compress(case.built.modes, digits)]
            lengths = sum(prod(packing.inner(pair[n], pair[n]) for pair in pairs) for n in (0, 1))
            apart = lengths - 2 * prod(packing.inner(*pair) for pair in pairs)
            shrink = packing.mp.root(packing.mp.convert(case.r), len(case.m)) ** (2 * sum(digits))
            least = packing.mp.convert(2 * (1 - case.t) * prod(compress(case.p, digits))) / shrink
            assert apart >= least * (1 - ROUNDING)


# The rest of (102) has no matrix left in it.
scalars = [admissible, t < 1, K1 <= K]
by_formula, summed = 2 * P * (1 - t) * binomial_sum(K1), 2 * P * (1 - t) * (1 - (1 - x) ** K1)
paper.claim("102.o", Eq(common_size * least_sum, by_formula), given=scalars)
paper.claim("102.p", Eq(by_formula, summed), given=scalars)
paper.claim("102.9", summed >= 2 * P * (1 - t) * x, given=scalars)
paper.claim(
    "102.10", "2*P*(1 - t)*(1 - (1 - epsilon/r^2)) == 2*P/r^2*(1 - t)*epsilon", given=scalars
)

parts = Kron(part(D1), modes), Kron(part(D2), modes)
squared = weight(power=2)
by_sizes = 4 * Sum(squared * where(0, p[k]) * where(1, p[k] * length2), nonzero)
upper = paper.claim(
    "103",
    chain(norm(difference) ** 2)
    .eq(Sum(squared * norm(parts[0] - parts[1]) ** 2, nonzero))
    .le(Sum(squared * (norm(parts[0]) + norm(parts[1])) ** 2, nonzero), "q")
    .eq(4 * Sum(squared * norm(parts[0]) ** 2, nonzero))
    .eq(4 * Sum(squared * where(0, norm(D0[k]) ** 2) * where(1, norm(D1[k]) ** 2), nonzero))
    .eq(by_sizes),
    given=two_members,
    uses=as_constructed,
)
paper.claim("103.r", Eq(by_sizes, 4 * P * binomial_sum()), given=[admissible])
paper.claim(
    "103.s",
    4 * P * binomial_sum() <= 4 * K * P / r**2 * eps,
    given=[admissible],
    uses=["98"],
)
