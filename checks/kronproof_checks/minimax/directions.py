"""The proof of Lemma 2: directions orthogonal to the reference, (69) and (78) to (85).

A name with a 2 is the paper's primed one: D1[k] is D_(k,1,l_k), and D2[k] is D_(k,1,l′_k).
"""

from sympy import Abs, Eq, Product, Sum, Symbol

from kronproof import All, chain, use
from kronproof.formulas.minimax_symbols import K, k, m, p, r, t
from kronproof.matrices import (
    Identity,
    Kron,
    basis,
    column,
    inner,
    matrix,
    norm,
    orthonormal,
    vector,
    vstack,
)
from kronproof_checks.minimax.setting import P, m_k, p_k, paper

j = Symbol("j", integer=True)
modes, columns = (k, 1, K), (j, 1, p_k)
length2 = 1 / r ** (2 / K)  # of a column of a generating matrix, by (71)

paper.definition("69", "U_(k,j) is a unitary matrix whose first column is d_(k,0),j.")
d, e1 = vector("d", m_k), basis(m_k, 1)
reflection = Identity(m_k) - 2 / norm(d - e1) ** 2 * (d - e1) * (d - e1).T
not_yet_there = [Eq(norm(d), 1), norm(d - e1) > 0]
paper.claim("69.unitary", orthonormal(reflection), given=not_yet_there, provenance="ours")
paper.claim("69.exists", Eq(reflection * e1, d), given=not_yet_there, provenance="ours")

paper.definition("78", "Column j of D_(k,1,l) is U_(k,j) (0; g_(k,l),j).")
paper.definition("79", "𝒟₁ holds the Kronecker products of the D_(k,1,l_k).")
paper.definition("80", "ℒ holds the tuples (l_1, …, l_K).")
# (81), which counts them, is with (70).

# One column of the product: U[k] is U_(k,j_k), and g[k] is g_(k,l_k),j_k.
U, g = matrix("U", m[k], m[k], modes), vector("g", m[k] - 1, modes)
direction = U[k] * vstack(0, g[k])
column_length = paper.claim(
    "82",
    chain(norm(Kron(direction, modes)) ** 2)
    .eq(Product(norm(direction) ** 2, modes), "a")
    .eq(Product(length2, modes))
    .eq(1 / r**2),
    given=[All(orthonormal(U[k]), modes), All(Eq(norm(g[k]) ** 2, length2), modes)],
    uses=[use("71.column", logical=False)],
)

# One factor: A is D_(k,0), and B and B2 are D_(k,1,l_k) and D_(k,1,l′_k).
A, B, B2 = (matrix(name, m_k, p_k) for name in ("A", "B", "B2"))
G, G2 = (matrix(name, m_k - 1, p_k) for name in ("G", "G2"))
V = matrix("V", m_k, m_k, columns)
turned, turned2 = V[j] * vstack(0, column(G, j)), V[j] * vstack(0, column(G2, j))
unitary = All(orthonormal(V[j]), columns)

factor_length = paper.claim(
    "82.factor",
    Eq(norm(B) ** 2, p_k * length2),
    given=[All(Eq(norm(column(B, j)) ** 2, length2), columns)],
    uses=[use("84.1", {B2: B}), use(column_length, logical=False)],
)
paper.claim("83.columns", All(Eq(inner(V[j] * e1, turned), 0), columns), given=[unitary])
orthogonal = paper.claim(
    "83",
    Eq(inner(A, B), 0),
    given=[All(Eq(inner(column(A, j), column(B, j)), 0), columns)],
    uses=[use("84.1", {B2: B, B: A}), use("83.columns", logical=False)],
)

# The second line of (84) writes out the columns by (78), and its last is its first, read backwards.
of_columns = inner(column(B, j), column(B2, j))
of_generators = inner(column(G, j), column(G2, j))
by_columns = paper.claim("84.1", Eq(inner(B, B2), Sum(of_columns, columns)))
paper.definition("84.2", "By (78), the columns are U_(k,j) (0; g_(k,l),j).")
paper.claim("84.b", All(Eq(inner(turned, turned2), of_generators), columns), given=[unitary])
isometry = paper.claim(
    "84",
    Eq(inner(B, B2), inner(G, G2)),
    given=[All(Eq(of_columns, of_generators), columns)],
    uses=[by_columns, use(by_columns, {B: G, B2: G2}), use("84.b", logical=False)],
)

# From here on, the factors are any matrices with the lengths and angles just found.
D0, D1, D2 = (matrix(name, m[k], p[k], modes) for name in ("D0", "D1", "D2"))
G1s, G2s = (matrix(name, m[k] - 1, p[k], modes) for name in ("G_1", "G_2"))
as_constructed = [use(step, logical=False) for step in (factor_length, orthogonal, isometry)]
lengths = [All(Eq(norm(D[k]) ** 2, p[k] * length2), modes) for D in (D1, D2)]

paper.claim("82.product", Eq(norm(Kron(D1[k], modes)) ** 2, P / r**2), given=lengths[:1])

first, second = Kron(D1[k], modes), Kron(D2[k], modes)
paper.claim(
    "85",
    chain(norm(first - second) ** 2)
    .eq(norm(first) ** 2 + norm(second) ** 2 - 2 * inner(first, second))
    .eq(P / r**2 + P / r**2 - 2 * Product(inner(D1[k], D2[k]), modes))
    .ge(2 * (P / r**2 - Product(Abs(inner(D1[k], D2[k])), modes)))
    .eq(2 * (P / r**2 - Product(Abs(inner(G1s[k], G2s[k])), modes)), "c")
    .ge(2 * (P / r**2 - Product(p[k] * length2 * t, modes)), "d")
    .eq(2 * P / r**2 * (1 - t**K)),
    given=[
        *lengths,
        All(Eq(inner(D1[k], D2[k]), inner(G1s[k], G2s[k])), modes),
        All(Abs(inner(G1s[k], G2s[k])) <= p[k] * t * length2, modes),
    ],
    uses=[*as_constructed, use("76", logical=False)],
)
