"""Lemma 1 and its proof: random sign matrices are nearly orthogonal, (29) and (65) to (68)."""

from sympy import Abs, Eq, Sum, Symbol, exp, symbols

from kronproof import chain, library
from kronproof.formulas import minimax_general as general
from kronproof.formulas.minimax_general import alpha, beta, count, entries
from kronproof.matrices import inner, matrix, vec
from kronproof_checks.minimax.setting import m_k, p_k, paper

one_pair = paper.opaque("P_pair", "P(|⟨A_l, A_l′⟩| ≥ β)", nonnegative=True)
some_pair = paper.opaque(general.some_pair_is_close, "the chance of that for some l ≠ l′")
mean_size = paper.opaque("mean_size", "E|⟨A_l, A_l′⟩|", positive=True)

A, B = matrix("A", m_k, p_k), matrix("B", m_k, p_k)
paper.claim("65", Eq(Abs(inner(A, B)), Abs(inner(vec(A), vec(B)))), note="This is f.")

a, b, rest = symbols("a b rest", real=True)
bounded = paper.claim(
    "66",
    Abs(Abs(rest + a * b) - Abs(rest - a * b)) <= 2 * alpha**2,
    given=[Eq(Abs(a), alpha), Eq(Abs(b), alpha)],
    note="One entry a changes sign; b is its partner, and `rest` sums the other products.",
)
attained = paper.claim(
    "66.attained",
    Eq(Abs(entries * alpha**2) - Abs((entries - 2) * alpha**2), 2 * alpha**2),
    note="The supremum is met where the two matrices are equal.",
)
paper.erratum(
    attained,
    "The supremum is 0 for matrices of one entry. The proof needs only that it is at most 2α².",
    witness={entries: 1, alpha: 1},
    given=[entries >= 2],
)

j = Symbol("j", integer=True)
printed_tail = 2 * exp(-(beta**2) / (4 * alpha**4 * entries))
spread = {"tail": one_pair, "threshold": beta, "width": 2 * alpha**2, "two_sided": True}
hoeffding = library.hoeffding(mean=0, count=entries, **spread)
tail = paper.claim(
    "67",
    chain(one_pair)
    .le(
        2 * exp(-2 * beta**2 / Sum((2 * alpha**2) ** 2, (j, 1, 2 * entries))),
        uses=[library.mcdiarmid(mean=mean_size, count=2 * entries, **spread), bounded],
    )
    .eq(printed_tail),
)
paper.erratum(
    tail[1],
    "McDiarmid's inequality bounds the distance of f from its mean, and the mean of an absolute "
    "value is not 0. The bound is true, by Hoeffding's inequality for the inner product itself.",
    kind="gap",
    witness={entries: 100, alpha: 1, beta: 30, mean_size: 8, one_pair: "0.5"},
    uses=[hoeffding],
)

union = paper.claim(
    "68",
    some_pair <= count**2 * printed_tail,
    uses=[tail, library.union(some=some_pair, each=one_pair, count=count**2)],
)
paper.claim("29", general.lemma1.statement, uses=[union])
lemma1 = paper.claim("lemma1", general.lemma1.statement, uses=["29"], headline="Lemma 1")
lemma1_sharpened = paper.sharpen(
    lemma1,
    general.lemma1_sharpened.statement,
    uses=[hoeffding, library.union(some=some_pair, each=one_pair, count=count * (count - 1) / 2)],
)
