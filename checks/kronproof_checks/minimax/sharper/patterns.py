"""Our sharper bound: the generating matrices of its class, one for each pattern of signs.

The entries of all modes are numbered, and pattern l gives entry n the sign sign_of[n, l]. Mark n
has a 1 at that entry, and 0 at the others.
"""

from kronproof import Use, chain, use
from kronproof_checks.minimax.packing import members, pairs
from kronproof_checks.minimax.packing.pairs import each_entry, over_entries
from kronproof_checks.minimax.setting import EACH_MODE, TWO_ROWS, paper, quantity, renamed
from kronproof_checks.minimax.sharper.cube import LABEL

# Two matrices read their entries from lists, by the numbers `at`. The products of the lists are
# all `usual`, but for the `special` one of number n, which `hits` entries have.
claim = pairs.one_mode.section(
    LABEL,
    vars={"at": "integer[1..m_k - 1, 1..p_k]", "one other": "real[1..axes]"}
    | {"hits usual special": "real"},
    case={
        "p_k axes n hits usual special": 1,
        "m_k": 2,
        "level": 0,
        "one other": [1],
        "G H at": [[1]],
    },
).claim
NUMBERED, HITS = each_entry("1 <= at[i, j] <= axes"), over_entries("If(at[i, j] == n, 1, 0)")
claim(
    ".hits",
    f"{over_entries('one[at[i, j]]')} == (m_k - 1)*p_k*usual + level*{HITS}",
    given=[NUMBERED, "All(one[j] == usual + level*If(j == n, 1, 0), (j, 1, axes))"],
)
USUAL = ["All(j == n or one[j]*other[j] == usual, (j, 1, axes))", "one[n]*other[n] == special"]
READ = [each_entry("G[i, j] == one[at[i, j]]"), each_entry("H[i, j] == other[at[i, j]]")]
tables = use("76.entries", {"table[i, j]": "one[at[i, j]]", "table2[i, j]": "other[at[i, j]]"})
claim(
    ".pairing",
    "inner(G, H) == (m_k - 1)*p_k*usual + (special - usual)*hits",
    given=[NUMBERED, "1 <= n <= axes", *USUAL, f"{HITS} == hits", *READ],
    uses=[tables, use(".hits", {"one[j]": "one[j]*other[j]"}, level="special - usual")],
)
SCALED = ["All(one[j]^2 == 1, (j, 1, axes))", each_entry("G[i, j] == one[at[i, j]]/sqrt(m_k - 1)")]
claim(".squares", each_entry("(m_k - 1)*G[i, j]^2 == 1"), given=[NUMBERED, *SCALED])

# The patterns and the marks.
CORNERS, AXES = "(l, 1, corner_count)", "(n, 1, axis_count)"
quantity("axis_count", "the number of entries in all modes", integer=True, positive=True)
quantity("corner_count", "the number of patterns", integer=True, positive=True)
quantity("number_of", "an entry's number", type="function(integer, integer, integer) -> integer")
quantity("mode_of", "the mode of entry n", type="integer[1..axis_count]")
quantity("sign_of", "sign n of pattern l", type="real[1..axis_count, 1..corner_count]")
quantity("flipped", "pattern l with sign n changed", type="integer[1..axis_count, 1..corner_count]")

A_MODE, A_CORNER, AN_AXIS = "1 <= k <= K", "1 <= l <= corner_count", "1 <= n <= axis_count"
FLIPPED, ANOTHER = "flipped[n, l]", "1 <= n2 <= axis_count"
IN_RANGE = f"1 <= {FLIPPED} <= corner_count"
definition = paper.section(LABEL).definition
definition(
    ".dimension",
    "There is an axis for each entry.",
    states="axis_count == freedom",
    given=["freedom > 0"],
    example={"axis_count": "Max(1, freedom)"},
)


def in_mode(fact: str) -> str:
    return renamed(fact, members.SIZES)


NUMBERS = in_mode(each_entry("1 <= number_of(k, i, j) <= axis_count"))
SIGN, MARK = "sign_of[{}, l]/sqrt(m[k] - 1)", "If({} == n, 1, 0)"
ALIKE = {"number_of": "Lambda(1, (k, integer), (i, integer), (j, integer))"}
for name, index, each, in_range, value, example in [
    ("pattern", "l", CORNERS, A_CORNER, SIGN, "Zero(m[k] - 1, p[k])"),
    ("mark", "n", AXES, AN_AXIS, MARK, f"{MARK.format(1)}*ones(m[k] - 1)*ones(p[k]).T"),
]:
    quantity(name, "a generating matrix", type=f"matrix(m[k] - 1, p[k], {each}, (k, 1, K))")
    quantity(f"{name}_direction", "its (78)", type=f"matrix(m[k], p[k], {each}, (k, 1, K))")
    G, D = f"{name}[{index}, k]", f"{name}_direction[{index}, k]"
    definition(
        f".{name}",
        f"The entries of a {name}.",
        states=in_mode(each_entry(f"{G}[i, j] == {value.format('number_of(k, i, j)')}")),
        given=[TWO_ROWS, A_MODE, in_range, NUMBERS],
        example=ALIKE | {G: example},
    )
    definition(
        f".{name}.direction",
        f"(78), for a {name}.",
        states=members.direction(D, G),
        given=[TWO_ROWS, in_range],
        example=members.UNTURNED | {D: f"vstack(Zero(1, p[k]), {G})"},
    )

# Two patterns, of one entry.
CASE = {"K axis_count i k l n n2": 1, "corner_count": 2, "m": [2], "p mode_of": [1], **ALIKE}
CASE |= {
    "sign_of": [[1, -1]],
    "flipped": [[2, 1]],
    "pattern": [[[[1]]], [[[-1]]]],
    "mark": [[[[1]]]],
}
of_the_class = paper.section(LABEL, given=[TWO_ROWS, "freedom > 0"], case=CASE)
claim, at_an_edge = of_the_class.claim, of_the_class.section(given=[AN_AXIS, A_CORNER]).claim

numbering = {
    "place": "number_of",
    "owner": "mode_of",
    "heights[k]": "m[k] - 1",
    "widths[k]": "p[k]",
}
HITS, COUNTED = "If(k == mode_of[n], 1, 0)", over_entries(MARK.format("number_of(k, i, j)"))
claim(
    ".numbered",
    f"{NUMBERS} and 1 <= mode_of[n] <= K and {in_mode(COUNTED)} == {HITS}",
    given=[A_MODE, AN_AXIS],
    uses=[".dimension", use("counting.entries", numbering, axes="axis_count")],
)
claim(".mode", "1 <= mode_of[n] <= K", given=[AN_AXIS], uses=[use(".numbered", k=1)])
cube = {
    "vertex": "sign_of",
    "adjacent": "flipped",
    "axes": "axis_count",
    "vertices": "corner_count",
}
at_an_edge(
    ".signs", renamed(paper["counting.cube"].source, cube), uses=[use("counting.cube", cube)]
)
OPPOSITE = f"sign_of[n, l]^2 == 1 and sign_of[n, {FLIPPED}] == -sign_of[n, l]"
at_an_edge(".sign", OPPOSITE, uses=[".signs"])

# Their entries and their inner products, in mode k.
IN_MODE = {"m_k": "m[k]", "p_k": "p[k]", "axes": "axis_count", "at[i, j]": "number_of(k, i, j)"}
PATTERN, NEIGHBOUR = "pattern[l, k]", f"pattern[{FLIPPED}, k]"
ACROSS = SIGN.replace("l]", f"{FLIPPED}]")


def pairing(G: str, one: str, H: str, other: str, special: str, usual: str = "0") -> Use:
    lists = {"one[j]": one.format("j"), "other[j]": other.format("j")}
    return use(".pairing", IN_MODE | lists, G=G, H=H, usual=usual, special=special, hits=HITS)


squares = use(".squares", IN_MODE | {"one[j]": "sign_of[j, l]"}, G=PATTERN)
claim(
    ".pattern.signs",
    in_mode(each_entry(f"(m[k] - 1)*{PATTERN}[i, j]^2 == 1")),
    for_all=EACH_MODE,
    given=[A_CORNER],
    uses=[use(".numbered", n=1), use(".signs", n=1), ".pattern", squares],
)
at_an_edge(
    ".pattern.mark",
    f"inner({PATTERN}, mark[n, k]) == {SIGN.format('n')}*{HITS}",
    given=[A_MODE],
    uses=[
        ".numbered",
        ".pattern",
        ".mark",
        pairing(PATTERN, SIGN, "mark[n, k]", MARK, SIGN.format("n")),
    ],
)
marks = pairing("mark[n, k]", MARK, "mark[n2, k]", "If({} == n2, 1, 0)", "If(n == n2, 1, 0)")
claim(
    ".marks",
    f"inner(mark[n, k], mark[n2, k]) == If(n == n2, 1, 0)*{HITS}",
    given=[AN_AXIS, ANOTHER, A_MODE],
    uses=[".numbered", ".mark", use(".mark", n="n2"), marks],
)
BOTH, SQUARE = f"({SIGN})*({ACROSS})", "1/(m[k] - 1)"
OTHERS = f"All(j == n or {BOTH.format('j', 'j')} == {SQUARE}, (j, 1, axis_count))"
OTHERS += f" and {BOTH.format('n', 'n')} == -{SQUARE}"
at_an_edge(".others", OTHERS, given=[A_MODE], uses=[".signs", ".sign"])
patterns = pairing(PATTERN, SIGN, NEIGHBOUR, ACROSS, f"-{SQUARE}", SQUARE)
uses = [".numbered", ".others", ".pattern", use(".pattern", l=FLIPPED), patterns]
at_an_edge(
    ".patterns",
    chain(f"inner({PATTERN}, {NEIGHBOUR})")
    .eq(f"(m[k] - 1)*p[k]*({SQUARE}) + (-{SQUARE} - {SQUARE})*{HITS}", uses=uses)
    .eq(f"p[k] - 2/(m[k] - 1)*{HITS}"),
    given=[A_MODE, IN_RANGE],
)
UNCHANGED = f"k == mode_of[n] or inner({PATTERN}, {NEIGHBOUR}) == p[k]"
at_an_edge(".neighbours", UNCHANGED, for_all=EACH_MODE, given=[IN_RANGE], uses=[".patterns"])
