"""The proof of Lemma 2: the class lies in the neighbourhood, (86) to (99).

The vector 𝐢 in {0,1}^K is written as the binary digits of an integer i, so 𝐢 ≠ 0 is i ≥ 1.
"""

from typing import Any

from sympy import Eq, IndexedBase, Min, Product, Sum, Symbol, binomial

from kronproof import All, chain, use
from kronproof.formulas.minimax_symbols import K, eps, k, p, r
from kronproof.matrices import Kron, MatrixSum, basis, bit, column, either, inner, norm
from kronproof_checks.minimax.directions import (
    D0,
    D1,
    D2,
    as_constructed,
    j,
    length2,
    lengths,
    modes,
)
from kronproof_checks.minimax.setting import P, eta, nu, paper, small_scale

i = Symbol("i", integer=True)
x = eps / r**2
every, nonzero = (i, 0, 2**K - 1), (i, 1, 2**K - 1)


def ones(order: Any = K) -> Any:
    """‖𝐢‖₁."""
    return Sum(bit(i, k), (k, 1, order))


def weight(order: Any = K, power: int = 1) -> Any:
    """η^(K − ‖𝐢‖₁) ν^‖𝐢‖₁, or its square."""
    return eta ** (power * (order - ones(order))) * nu ** (power * ones(order))


def where(digit: int, factor: Any, order: Any = K) -> Any:
    """The product over those k with i_k = digit."""
    return Product(factor ** (bit(i, k) if digit else 1 - bit(i, k)), (k, 1, order))


def factor(directions: Any) -> Any:
    """D_(k,l_k), (88)."""
    return eta * D0[k] + nu * directions[k]


def part(directions: Any) -> Any:
    """D_(k,i_k,l_k)."""
    return either(Eq(bit(i, k), 0), D0[k], directions[k])


def binomial_sum(order: Any = K) -> Any:
    """All but the last term of the binomial expansion of ((1 − x) + x)^K."""
    return Sum(binomial(order, j) * (1 - x) ** j * x ** (order - j), (j, 0, order - 1))


paper.definition("86", "D_L holds the Kronecker products of the D_(k,l_k).")
paper.definition("87", "D_l = ⊗D_(k,l_k).")
paper.definition("88", "D_(k,l_k) = η D_(k,0) + ν D_(k,1,l_k).")
paper.definition("89", "η = √(1 − ε′/r²) and ν = √(r^(2/K) ε′/r²).")

admissible = eps < Min(r**2, r**4 / (2 * K * P))
paper.claim("90", 1 - x > 0, given=[admissible])
paper.claim("90.same", admissible, given=[small_scale], note="(90) is the lemma's (30).")
paper.claim("91", Eq(eta**2 + nu**2 * length2, 1), given=[admissible])

dictionary, reference = Kron(factor(D1), modes), Kron(D0[k], modes)
term = weight() * Kron(part(D1), modes)
expansion = paper.claim("92", Eq(dictionary, MatrixSum(term, every)), given=[admissible])

# Column j of a Kronecker product is picked out by the product of the basis vectors of its j_k.
j_ = IndexedBase("j_", shape=(K,), integer=True, positive=True)
d0, d1 = column(D0[k], j_[k]), column(D1[k], j_[k])
normalised = paper.claim(
    "93",
    chain(norm(dictionary * Kron(basis(p[k], j_[k]), modes)) ** 2)
    .eq(Product(norm(column(factor(D1), j_[k])) ** 2, modes))
    .eq(Product(eta**2 * norm(d0) ** 2 + nu**2 * norm(d1) ** 2, modes))
    .eq(Product(eta**2 + nu**2 * length2, modes))
    .eq(1, "e", uses=["91"]),
    given=[
        admissible,
        All(j_[k] <= p[k], modes),
        All(Eq(norm(d0) ** 2, 1), modes),
        All(Eq(norm(d1) ** 2, length2), modes),
        All(Eq(inner(d0, d1), 0), modes),
    ],
    uses=as_constructed,
)

unit_reference = All(Eq(norm(D0[k]) ** 2, p[k]), modes)
right_angles = [All(Eq(inner(D0[k], D[k]), 0), modes) for D in (D1, D2)]
one_member = [admissible, unit_reference, lengths[0], right_angles[0]]

first_term = (1 - eta**K) ** 2 * norm(reference) ** 2
second_term = Sum(weight(power=2) * Product(norm(part(D1)) ** 2, modes), nonzero)
split = paper.claim(
    "94",
    chain(norm(dictionary - reference) ** 2)
    .eq(norm(reference - MatrixSum(term, every)) ** 2)
    .eq(norm((1 - eta**K) * reference - MatrixSum(term, nonzero)) ** 2)
    .eq(first_term + second_term),
    given=one_member,
    uses=as_constructed,
)

y, n = Symbol("y", real=True), Symbol("n", integer=True, positive=True)
geometric = paper.claim(
    "95",
    chain(1 - y**n)
    .eq(Sum(y**j - y ** (j + 1), (j, 0, n - 1)))
    .eq((1 - y) * Sum(y**j, (j, 0, n - 1))),
)

series = Sum(eta ** (2 * j), (j, 0, K - 1))
first_size = paper.claim(
    "96.1", Eq(first_term, (1 - eta**K) ** 2 * P), given=[admissible, unit_reference]
)
first_bound = paper.claim(
    "96",
    chain((1 - eta**K) ** 2 * P)
    .le((1 - eta**K) * P, "f")
    .le((1 - eta ** (2 * K)) * P, "3")
    .eq((1 - eta**2) * series * P, "g", uses=[use(geometric, {y: eta**2, n: K})])
    .eq(x * series * P, "5")
    .le(K * P * x, "h"),
    given=[admissible],
)

by_digit = norm(D0[k]) ** (2 * (1 - bit(i, k))) * norm(D1[k]) ** (2 * bit(i, k))
each_part = paper.claim(
    "97.factors", All(Eq(norm(part(D1)) ** 2, by_digit), modes), given=[i >= 0], provenance="ours"
)
part_lengths = paper.claim(
    "97",
    chain(Product(norm(part(D1)) ** 2, modes))
    .eq(where(0, norm(D0[k]) ** 2) * where(1, norm(D1[k]) ** 2), uses=[each_part])
    .eq(where(0, p[k]) * where(1, p[k] * length2))
    .eq(P * length2 ** ones()),
    given=[i >= 0, unit_reference, lengths[0]],
)

second_size = paper.claim(
    "98.1",
    Eq(second_term, P * binomial_sum()),
    given=one_member,
    uses=[use(part_lengths, logical=False)],
)
second_bound = paper.claim(
    "98",
    chain(P * binomial_sum())
    .eq(P * (1 - (1 - x) ** K), "2")
    .eq(P * x * Sum((1 - x) ** j, (j, 0, K - 1)), "i", uses=[use(geometric, {y: 1 - x, n: K})])
    .le(K * P * x, "4"),
    given=[admissible],
)

within = paper.claim(
    "99.1",
    norm(dictionary - reference) ** 2 <= eps * (2 * K * P / r**2),
    given=one_member,
    uses=[split, first_size, first_bound, second_size, second_bound],
    note="The sentence after it cites (98), where this is meant.",
)
paper.claim(
    "99.j",
    eps * (2 * K * P / r**2) < r**2,
    given=[admissible],
    note="(j) is printed with ≤. The neighbourhood (18) is open, and (90) does make it strict.",
)
