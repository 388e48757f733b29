"""Ours: Lemma 1 speaks of lists of entries, and a generating matrix has such a list as its vec."""

from functools import partial

from kronproof import chain, use
from kronproof_checks.minimax.counting import has_signs
from kronproof_checks.minimax.lemma1 import all_apart, each_pair, size
from kronproof_checks.minimax.packing.directions import ONE_MODE, SIGNS, each_column
from kronproof_checks.minimax.packing.generators import ENTRIES
from kronproof_checks.minimax.setting import paper, renamed
from kronproof_checks.minimax.sums import termwise

TYPES = ONE_MODE | {"listed": f"matrix(L_k, {ENTRIES})", "z": "real[1..M*width]"}
TYPES |= {"gaps": "real[1..count, 1..count]"}
TYPES |= dict.fromkeys(("table", "table2"), "real[1..m_k - 1, 1..p_k]")
claim = partial(paper.claim, vars=TYPES, provenance="ours")
PLACE = "(j - 1)*(m_k - 1) + i"


def each_entry(condition: str) -> str:
    return each_column(f"All({condition}, (i, 1, m_k - 1))")


def over_entries(term: str) -> str:
    return f"Sum(Sum({term}, (i, 1, m_k - 1)), (j, 1, p_k))"


def is_row(G: str, n: str) -> list[str]:
    return [f"1 <= {n} <= L_k", each_entry(f"{G}[i, j] == listed[{n}, {PLACE}]")]


LISTED = has_signs("listed", "L_k", ENTRIES, "entry")
SIZES = each_entry(f"Abs(listed[n, {PLACE}]) == entry")
claim("71.sizes", SIZES, given=["1 <= n <= L_k", "m_k >= 2", LISTED])
claim(
    "71.squares",
    SIGNS,
    given=[
        "(m_k - 1)*alpha^2 == ell",
        each_entry("G[i, j] == table[i, j]"),
        each_entry("Abs(table[i, j]) == alpha"),
    ],
)
squares = {"table[i, j]": f"listed[n, {PLACE}]", "alpha": "entry", "ell": "length2"}
claim(
    "71.signs",
    renamed(SIGNS, {"ell": "length2"}),
    given=[*is_row("G", "n"), LISTED],
    uses=["71.sizes", "71.column", use("71.squares", squares)],
)

BLOCK = "Sum(z[(j - 1)*M + i], (i, 1, M))"
GROWTH, COLUMNS = "Sum(z[i], (i, 1, j*M)) - Sum(z[i], (i, 1, (j - 1)*M))", ("j", 1, "width")
claim("76.block", f"All({BLOCK} == {GROWTH}, (j, 1, width))")
claim(
    "76.blocks",
    chain(f"Sum({BLOCK}, (j, 1, width))")
    .eq(f"Sum({GROWTH}, (j, 1, width))", uses=["76.block", termwise(BLOCK, "==", GROWTH, COLUMNS)])
    .eq("Sum(z[i], (i, 1, M*width))"),
)
PRODUCT = "listed[n, i]*listed[n2, i]"
TWO_ROWS = [*is_row("G", "n"), *is_row("H", "n2")]
claim(
    "76.entries",
    chain("inner(G, H)")
    .eq(over_entries("G[i, j]*H[i, j]"))
    .eq(over_entries("table[i, j]*table2[i, j]")),
    given=[each_entry("G[i, j] == table[i, j]"), each_entry("H[i, j] == table2[i, j]")],
)
tables = {"table[i, j]": f"listed[n, {PLACE}]", "table2[i, j]": f"listed[n2, {PLACE}]"}
claim(
    "76.either",
    "n == n2 or gaps[n, n2] < beta",
    given=[
        "1 <= n <= count and 1 <= n2 <= count",
        *("gaps[n, n2] == gaps[n2, n]", each_pair("gaps[l, j] < beta")),
    ],
)
claim(
    "76.listed",
    "n == n2 or Abs(inner(G, H)) < beta",
    given=[*TWO_ROWS, all_apart("listed", "L_k", ENTRIES)],
    uses=[
        use("76.entries", tables),
        use("76.blocks", {"M": "m_k - 1", "width": "p_k", "z[i]": PRODUCT}),
        use("76.either", {"count": "L_k", "gaps[l, j]": size("listed", ENTRIES)}),
    ],
)
