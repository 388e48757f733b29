"""The proof of Lemma 2: directions orthogonal to the reference, (69) and (78) to (85).

In one mode, A is D_(k,0), V[j] is U_(k,j), G is a generating matrix and B its direction
D_(k,1,l_k), whose columns have the squared length `ell`. In all modes at once these are D0[k],
G1[k] and D1[k]. A name with a 2 is the paper's primed one.
"""

from kronproof import chain, use
from kronproof_checks.minimax.setting import beside, each_mode, paper
from kronproof_checks.minimax.sums import by_size

paper.declare({"D0 D1 D2": "matrix(m[k], p[k], (k, 1, K))", "ell": "real"})
paper.declare({"G1 G2": "matrix(m[k] - 1, p[k], (k, 1, K))"})

# The smallest class with two members, to show that the hypotheses can be met.
CASE = {"m_k p_k": 2, "m p": [2], "K K1 r ell i": 1, "t": "1/2", "c1": "0.04", "epsilon": "25/169"}
CASE |= {"D0": [[[1, 1], [0, 0]]], "D1": [[[0, 0], [1, 1]]], "D2": [[[0, 0], [1, -1]]]}
CASE |= {"G1": [[[1, 1]]], "G2": [[[1, -1]]]}
TYPES = {"A B B2": "matrix(m_k, p_k)", "G H": "matrix(m_k - 1, p_k)", "d": "vector(m_k)"}
one_mode = paper.section(vars=TYPES | {"V": "matrix(m_k, m_k, (j, 1, p_k))"})
claim = one_mode.claim


def each_column(condition: str) -> str:
    return f"All({condition}, (j, 1, p_k))"


UNITARY = each_column("orthonormal(V[j])")
FIRST_COLUMN = each_column("column(A, j) == V[j]*basis(m_k, 1)")  # (69)
SIGNS = each_column("All((m_k - 1)*G[i, j]^2 == ell, (i, 1, m_k - 1))")  # (71)
DIRECTION = each_column("column(B, j) == V[j]*vstack(0, column(G, j))")  # (78)
DIRECTION2 = each_column("column(B2, j) == V[j]*vstack(0, column(H, j))")

REFLECTION = "(I(m_k) - 2/norm(d - basis(m_k, 1))^2*(d - basis(m_k, 1))*(d - basis(m_k, 1)).T)"
TO_TURN = ["norm(d) == 1", "norm(d - basis(m_k, 1)) > 0"]
claim("69.unitary", f"orthonormal({REFLECTION})", given=TO_TURN, provenance="ours")
claim("69.exists", f"{REFLECTION}*basis(m_k, 1) == d", given=TO_TURN, provenance="ours")

paper.definition("78", "Column j of D_(k,1,l) is U_(k,j) (0; g_(k,l),j).")
paper.definition("79", "𝒟₁ holds the Kronecker products of the D_(k,1,l_k).")
paper.definition("80", "ℒ holds the tuples (l_1, …, l_K).")

paper.claim(
    "82",
    chain("norm(Kron(W[k]*vstack(0, g[k]), (k, 1, K)))^2")
    .eq("Product(norm(W[k]*vstack(0, g[k]))^2, (k, 1, K))", "a")
    .eq("Product(length2, (k, 1, K))")
    .eq("1/r^2"),
    given=[each_mode("orthonormal(W[k])"), each_mode("norm(g[k])^2 == length2")],
    vars={"W": "matrix(m[k], m[k], (k, 1, K))", "g": "vector(m[k] - 1, (k, 1, K))"},
    uses=beside("71.column"),
    note="One column of the product: W[k] is U_(k,j_k), and g[k] is g_(k,l_k),j_k.",
)
LENGTHS = [each_mode(f"norm({D}[k])^2 == p[k]*length2") for D in ("D1", "D2")]
claim("82.product", "norm(Kron(D1[k], (k, 1, K)))^2 == P/r^2", given=LENGTHS[:1])

claim("84.1", "inner(B, B2) == Sum(inner(column(B, j), column(B2, j)), (j, 1, p_k))")
built = one_mode.section(given=[UNITARY, FIRST_COLUMN, DIRECTION])
built.claim("83.columns", each_column("inner(column(A, j), column(B, j)) == 0"))
built.claim("83", "inner(A, B) == 0", uses=["83.columns", use("84.1", B="A", B2="B")])
TWO_DIRECTIONS = [UNITARY, DIRECTION, DIRECTION2]
ALIKE = each_column("inner(column(B, j), column(B2, j)) == inner(column(G, j), column(H, j))")
claim("84.b", ALIKE, given=TWO_DIRECTIONS)
claim(
    "84.4", "inner(B, B2) == inner(G, H)", given=[ALIKE], uses=["84.1", use("84.1", B="G", B2="H")]
)
claim("84", "inner(B, B2) == inner(G, H)", given=TWO_DIRECTIONS, uses=["84.b", "84.4"])

# From here on, the factors are any matrices with the lengths and angles just found.
AS_CONSTRUCTED = beside("82", "83", "84")
FIRST, SECOND = "Kron(D1[k], (k, 1, K))", "Kron(D2[k], (k, 1, K))"
claim(
    "85",
    chain(f"norm({FIRST} - {SECOND})^2")
    .eq(f"norm({FIRST})^2 + norm({SECOND})^2 - 2*inner({FIRST}, {SECOND})")
    .eq("P/r^2 + P/r^2 - 2*Product(inner(D1[k], D2[k]), (k, 1, K))")
    .ge(
        "2*(P/r^2 - Product(Abs(inner(D1[k], D2[k])), (k, 1, K)))",
        uses=by_size("inner(D1[k], D2[k])", "Abs(inner(D1[k], D2[k]))"),
    )
    .eq("2*(P/r^2 - Product(Abs(inner(G1[k], G2[k])), (k, 1, K)))", "c")
    .ge(
        "2*(P/r^2 - Product(p[k]*t*length2, (k, 1, K)))",
        "d",
        uses=by_size("Abs(inner(G1[k], G2[k]))", "p[k]*t*length2"),
    )
    .eq("2*P/r^2*(1 - t^K)"),
    given=[
        *LENGTHS,
        each_mode("inner(D1[k], D2[k]) == inner(G1[k], G2[k])"),
        each_mode("Abs(inner(G1[k], G2[k])) <= p[k]*t*length2"),
    ],
    uses=[*AS_CONSTRUCTED, *beside("76")],
    case=CASE,
)
