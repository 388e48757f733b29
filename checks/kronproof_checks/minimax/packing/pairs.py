"""Ours: what (69), (71) and (78) build meets the hypotheses of the chains, which then give (31)."""

from kronproof import chain, use
from kronproof_checks.minimax.counting import has_signs
from kronproof_checks.minimax.lemma1 import all_apart, each_pair, size
from kronproof_checks.minimax.packing import directions as mode
from kronproof_checks.minimax.packing.directions import each_column
from kronproof_checks.minimax.packing.distances import DISTANCE2, TWO_MEMBERS
from kronproof_checks.minimax.packing.generators import ENTRIES
from kronproof_checks.minimax.setting import each_mode, ours
from kronproof_checks.minimax.sums import termwise

one_mode = mode.one_mode.section(
    vars={"listed": f"matrix(L_k, {ENTRIES})", "table table2": "real[1..m_k - 1, 1..p_k]"}
    | {"z": "real[1..M*width]", "gaps": "real[1..count, 1..count]", "a b": "real"},
    provenance="ours",
)
claim = one_mode.claim


def each_entry(condition: str) -> str:
    return each_column(f"All({condition}, (i, 1, m_k - 1))")


def over_entries(term: str) -> str:
    return f"Sum(Sum({term}, (i, 1, m_k - 1)), (j, 1, p_k))"


# Lemma 1 speaks of lists of entries, and a generating matrix has such a list as its vec.
ROW, ROW2 = (f"listed[{n}, (j - 1)*(m_k - 1) + i]" for n in ("n", "n2"))
G_LISTED = ["1 <= n <= L_k", each_entry(f"G[i, j] == {ROW}")]
H_LISTED = ["1 <= n2 <= L_k", each_entry(f"H[i, j] == {ROW2}")]
TABLES = [each_entry("G[i, j] == table[i, j]"), each_entry("H[i, j] == table2[i, j]")]
SIZES = ["(m_k - 1)*alpha^2 == ell", each_entry("Abs(table[i, j]) == alpha")]
claim("71.squares", mode.SIGNS, given=[*SIZES, TABLES[0]])
claim(
    "71.signs",
    mode.SIGNS.replace("ell", "length2"),
    given=[*G_LISTED, has_signs("listed", "L_k", ENTRIES, "entry")],
    uses=["71.column", use("71.squares", {"table[i, j]": ROW}, alpha="entry", ell="length2")],
)
BLOCK = "Sum(z[(j - 1)*M + i], (i, 1, M))"
GROWTH = "Sum(z[i], (i, 1, j*M)) - Sum(z[i], (i, 1, (j - 1)*M))"
claim("76.block", f"All({BLOCK} == {GROWTH}, (j, 1, width))")
claim(
    "76.blocks",
    f"Sum({BLOCK}, (j, 1, width)) == Sum(z[i], (i, 1, M*width))",
    uses=["76.block", termwise(BLOCK, "Sum ==", GROWTH, ("j", 1, "width"))],
)
BY_ENTRIES = chain("inner(G, H)").eq(over_entries("G[i, j]*H[i, j]"))
claim("76.entries", BY_ENTRIES.eq(over_entries("table[i, j]*table2[i, j]")), given=TABLES)
SYMMETRIC = ["1 <= n <= count and 1 <= n2 <= count", "gaps[n, n2] == gaps[n2, n]"]
claim(
    "76.either", "n == n2 or gaps[n, n2] < beta", given=[*SYMMETRIC, each_pair("gaps[l, j] < beta")]
)
claim(
    "76.listed",
    "n == n2 or Abs(inner(G, H)) < beta",
    given=[*G_LISTED, *H_LISTED, all_apart("listed", "L_k", ENTRIES)],
    uses=[
        use("76.entries", {"table[i, j]": ROW, "table2[i, j]": ROW2}),
        use("76.blocks", {"z[i]": "listed[n, i]*listed[n2, i]"}, M="m_k - 1", width="p_k"),
        use("76.either", {"gaps[l, j]": size("listed", ENTRIES)}, count="L_k"),
    ],
)

# The lengths of a reference A and of a direction B, and the columns of a factor.
SIGNS, A_COLUMNS, B_COLUMNS = (
    each_column(f"norm(column({X}, j))^2 == {length}")
    for X, length in (("G", "ell"), ("A", "1"), ("B", "ell"))
)
claim("82.signs", SIGNS, given=[mode.SIGNS])
claim("82.reference", A_COLUMNS, given=[mode.UNITARY, mode.FIRST_COLUMN])
claim("82.columns", B_COLUMNS, given=[mode.UNITARY, mode.DIRECTION, SIGNS])
claim("82.sum", "norm(B)^2 == p_k*ell", given=[B_COLUMNS], uses=[use("84.1", B2="B")])
built = one_mode.section(
    given=[mode.UNITARY, mode.FIRST_COLUMN, mode.SIGNS, mode.DIRECTION],
    uses=["82.signs", "82.reference", "82.columns"],
)
built.claim(
    "82.factor",
    "norm(A)^2 == p_k and norm(B)^2 == p_k*ell and inner(A, B) == 0",
    uses=["82.sum", use("82.sum", B="A", ell=1), "83"],
)
built.claim(
    "93.factor", "unit_columns(a*A + b*B)", given=["a^2 + b^2*ell == 1"], uses=["83.columns"]
)

# The two bounds of (31). The lower one needs only one mode c in which the members differ, so it
# does without the reordering in (102).
numbers = ours.section(
    vars={"c": "integer", "a b": "real", "cosine": "real[1..K]", "first second": "integer[1..K]"},
    case=mode.CASE | {"a c": 1, "b": 0, "cosine": [0], "first": [1], "second": [2]},
)
members = numbers.section(given=TWO_MEMBERS)
UPPER, LOWER = "4*K*P/r^2*epsilon", "2*P/r^2*(1 - t)*epsilon"
members.claim("31.upper.pair", f"{DISTANCE2} <= {UPPER}", uses=["103", "103.r", "103.s"])
numbers.claim(
    "31.lower.product",
    chain("Product(p[k]*cosine[k], (k, 1, K))")
    .le("P*Product(Abs(cosine[k]), (k, 1, K))")
    .le("P*Abs(cosine[c])", uses=[use("products.factor", {"f[k]": "Abs(cosine[k])"})]),
    given=["1 <= c <= K", each_mode("Abs(cosine[k]) <= 1")],
)
numbers.claim(
    "31.lower.mode",
    "Abs(1 - a + a*b/(p_k*ell)) <= 1 - a*(1 - t)",
    given=["0 <= a <= 1", "ell > 0", "Abs(b) <= p_k*t*ell"],
)
COSINE = "(1 - epsilon/r^2 + epsilon/r^2*inner(D1[k], D2[k])/(p[k]*length2))"
members.claim("31.lower.cosines", f"{DISTANCE2} == 2*P - 2*Product(p[k]*{COSINE}, (k, 1, K))")
members.claim("31.lower.sizes", each_mode(f"Abs({COSINE}) <= 1"))
members.claim(
    "31.lower.differ",
    f"{DISTANCE2} >= {LOWER}",
    given=["1 <= c <= K", "Abs(inner(D1[c], D2[c])) <= p[c]*t*length2"],
    uses=[
        *("31.lower.cosines", "31.lower.sizes", use("31.lower.product", {"cosine[k]": COSINE})),
        use("31.lower.mode", a="epsilon/r^2", b="inner(D1[c], D2[c])", p_k="p[c]", ell="length2"),
    ],
)
members.claim(
    "31.lower.pair",
    f"{DISTANCE2} >= {LOWER}",
    given=[
        "Max(Abs(first[k] - second[k]), (k, 1, K)) > 0",
        each_mode("inner(D1[k], D2[k]) == inner(G1[k], G2[k])"),
        each_mode("first[k] == second[k] or Abs(inner(G1[k], G2[k])) < p[k]*t*length2"),
    ],
    uses=[use("31.lower.differ", for_all=("c", 1, "K"))],
)
