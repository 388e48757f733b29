"""Our sharper bound: the generating matrices of its class, one for each pattern of signs.

The entries of all modes are numbered, and pattern l gives entry n the sign sign_of[n, l]. Mark n
has a 1 at that entry, and 0 at the others.
"""

from functools import partial

from kronproof import Use, chain, use
from kronproof_checks.minimax.packing import entries
from kronproof_checks.minimax.packing.entries import each_entry, over_entries
from kronproof_checks.minimax.packing.members import EACH_MODE, UNTURNED
from kronproof_checks.minimax.packing.pairs import direction, signs
from kronproof_checks.minimax.setting import TWO_ROWS, Case, each_mode, paper, quantity, renamed
from kronproof_checks.minimax.sharper.cube import LABEL

# Two matrices read their entries from lists, by the numbers `at`. The products of the lists are
# all `usual`, but for the `special` one of number n, which `hits` entries have.
TYPES = entries.TYPES | {"at": "integer[1..m_k - 1, 1..p_k]"}
TYPES |= dict.fromkeys(("hits", "usual", "special"), "real")
TYPES |= dict.fromkeys(("one", "other"), "real[1..axes]")
ONE_ENTRY: Case = dict.fromkeys(("p_k", "axes", "n", "hits", "usual", "special"), 1)
ONE_ENTRY |= {"m_k": 2, "level": 0, "one": [1], "other": [1], "G": [[1]], "H": [[1]], "at": [[1]]}
of_one_mode = partial(paper.claim, vars=TYPES, case=ONE_ENTRY)
NUMBERED, HIT = each_entry("1 <= at[i, j] <= axes"), "If(at[i, j] == n, 1, 0)"
USUAL = ["1 <= n <= axes", "All(j == n or one[j]*other[j] == usual, (j, 1, axes))"]
USUAL.append("one[n]*other[n] == special")
EXTRA = "(special - usual)"
READ = [each_entry("G[i, j] == one[at[i, j]]"), each_entry("H[i, j] == other[at[i, j]]")]
tables = {"table[i, j]": "one[at[i, j]]", "table2[i, j]": "other[at[i, j]]"}
of_one_mode(
    f"{LABEL}.hits",
    chain(over_entries("one[at[i, j]]"))
    .eq(over_entries(f"usual + level*{HIT}"))
    .eq(f"(m_k - 1)*p_k*usual + level*{over_entries(HIT)}"),
    given=[NUMBERED, "All(one[j] == usual + level*If(j == n, 1, 0), (j, 1, axes))"],
)
of_one_mode(
    f"{LABEL}.pairing",
    f"inner(G, H) == (m_k - 1)*p_k*usual + {EXTRA}*hits",
    given=[NUMBERED, *USUAL, f"{over_entries(HIT)} == hits", *READ],
    uses=[
        use("76.entries", tables),
        use(f"{LABEL}.hits", {"one[j]": "one[j]*other[j]", "level": EXTRA}),
    ],
)
of_one_mode(
    f"{LABEL}.squares",
    each_entry("(m_k - 1)*G[i, j]^2 == 1"),
    given=[
        *(NUMBERED, "All(one[j]^2 == 1, (j, 1, axes))"),
        each_entry("G[i, j] == one[at[i, j]]/sqrt(m_k - 1)"),
    ],
)

# The patterns and the marks.
CORNERS, AXES = "(l, 1, corner_count)", "(n, 1, axis_count)"
quantity("axis_count", "the number of entries in all modes", integer=True, positive=True)
quantity("corner_count", "the number of patterns", integer=True, positive=True)
quantity("number_of", "an entry's number", type="function(integer, integer, integer) -> integer")
quantity("mode_of", "the mode of entry n", type="integer[1..axis_count]")
quantity("sign_of", "sign n of pattern l", type="real[1..axis_count, 1..corner_count]")
quantity("flipped", "pattern l with sign n changed", type="integer[1..axis_count, 1..corner_count]")
for name, each in (("pattern", CORNERS), ("mark", AXES)):
    quantity(name, "a generating matrix", type=f"matrix(m[k] - 1, p[k], {each}, (k, 1, K))")
    quantity(f"{name}_direction", "its (78)", type=f"matrix(m[k], p[k], {each}, (k, 1, K))")

A_MODE, A_CORNER, AN_AXIS = "1 <= k <= K", "1 <= l <= corner_count", "1 <= n <= axis_count"
FLIPPED, ANOTHER = "flipped[n, l]", "1 <= n2 <= axis_count"
IN_RANGE = f"1 <= {FLIPPED} <= corner_count"
paper.definition(
    f"{LABEL}.dimension",
    "There is an axis for each entry.",
    states="axis_count == freedom",
    given=["freedom > 0"],
    example={"axis_count": "Max(1, freedom)"},
)


def in_mode(fact: str) -> str:
    return fact.replace("m_k", "m[k]").replace("p_k", "p[k]")


NUMBERS = in_mode(each_entry("1 <= number_of(k, i, j) <= axis_count"))
SIGN, MARK = "sign_of[{}, l]/sqrt(m[k] - 1)", "If({} == n, 1, 0)"
ALIKE = {"number_of": "Lambda(1, (k, integer), (i, integer), (j, integer))"}
for name, value, index, example in [
    ("pattern", SIGN, "l", "Zero(m[k] - 1, p[k])"),
    ("mark", MARK, "n", f"{MARK.format(1)}*ones(m[k] - 1)*ones(p[k]).T"),
]:
    G, D = f"{name}[{index}, k]", f"{name}_direction[{index}, k]"
    in_range = A_CORNER if index == "l" else AN_AXIS
    paper.definition(
        f"{LABEL}.{name}",
        f"The entries of a {name}.",
        states=in_mode(each_entry(f"{G}[i, j] == {value.format('number_of(k, i, j)')}")),
        given=[TWO_ROWS, A_MODE, in_range, NUMBERS],
        example=ALIKE | {G: example},
    )
    paper.definition(
        f"{LABEL}.{name}.direction",
        f"(78), for a {name}.",
        states=direction(D, G, "unitary"),
        given=[TWO_ROWS, in_range],
        example=UNTURNED | {D: f"vstack(Zero(1, p[k]), {G})"},
    )

# Two patterns, of one entry.
CASE: Case = {"K": 1, "m": [2], "p": [1], "axis_count": 1, "corner_count": 2, "mode_of": [1]}
CASE |= dict.fromkeys(("i", "k", "l", "n", "n2"), 1) | ALIKE
CASE |= {"sign_of": [[1, -1]], "flipped": [[2, 1]], "pattern": [[[[1]]], [[[-1]]]]}
CASE |= {"mark": [[[[1]]]]}
SIZES = [TWO_ROWS, "freedom > 0"]
EDGE = [*SIZES, AN_AXIS, A_CORNER]
claim = partial(paper.claim, case=CASE)


def by(name: str, values: dict[str, str] | None = None, /, **more: str) -> Use:
    return use(f"{LABEL}.{name}", (values or {}) | more)


def steps(names: str) -> list[Use]:
    return [*map(by, names.split())]


numbering = {"place": "number_of", "owner": "mode_of", "axes": "axis_count"}
numbering |= {"heights[k]": "m[k] - 1", "widths[k]": "p[k]"}
HITS, COUNTED = "If(k == mode_of[n], 1, 0)", over_entries(MARK.format("number_of(k, i, j)"))
claim(
    f"{LABEL}.numbered",
    f"{NUMBERS} and 1 <= mode_of[n] <= K and {in_mode(COUNTED)} == {HITS}",
    given=[*SIZES, A_MODE, AN_AXIS],
    uses=[by("dimension"), use("counting.entries", numbering)],
)
claim(f"{LABEL}.mode", "1 <= mode_of[n] <= K", given=EDGE[:3], uses=[by("numbered", k="1")])
vertices = {"vertex": "sign_of", "adjacent": "flipped"}
vertices |= {"axes": "axis_count", "vertices": "corner_count"}
claim(
    f"{LABEL}.signs",
    renamed(paper["counting.cube"].source, vertices),
    given=EDGE,
    uses=[use("counting.cube", vertices)],
)
claim(
    f"{LABEL}.sign",
    f"sign_of[n, l]^2 == 1 and sign_of[n, {FLIPPED}] == -sign_of[n, l]",
    given=EDGE,
    uses=[by("signs")],
)

# Their entries and their inner products, in mode k.
IN_MODE = {"m_k": "m[k]", "p_k": "p[k]", "axes": "axis_count", "at[i, j]": "number_of(k, i, j)"}
PATTERN, NEIGHBOUR = "pattern[l, k]", f"pattern[{FLIPPED}, k]"
ACROSS = SIGN.replace("l]", f"{FLIPPED}]")


def pairing(G: str, one: str, H: str, other: str, special: str, usual: str = "0") -> Use:
    lists = {"one[j]": one.format("j"), "other[j]": other.format("j")}
    return by("pairing", IN_MODE | lists, G=G, H=H, usual=usual, special=special, hits=HITS)


claim(
    f"{LABEL}.pattern.signs",
    in_mode(each_entry(f"(m[k] - 1)*{PATTERN}[i, j]^2 == 1")),
    given=[*SIZES, A_CORNER, A_MODE],
    uses=[
        *(by("numbered", n="1"), by("signs", n="1"), by("pattern")),
        by("squares", IN_MODE | {"one[j]": "sign_of[j, l]"}, G=PATTERN),
    ],
)
claim(
    f"{LABEL}.pattern.modes",
    signs(PATTERN, "1"),
    given=[*SIZES, A_CORNER],
    uses=[use(f"{LABEL}.pattern.signs", for_all=EACH_MODE)],
)
claim(
    f"{LABEL}.pattern.mark",
    f"inner({PATTERN}, mark[n, k]) == {SIGN.format('n')}*{HITS}",
    given=[*EDGE, A_MODE],
    uses=[
        *steps("numbered pattern mark"),
        pairing(PATTERN, SIGN, "mark[n, k]", MARK, SIGN.format("n")),
    ],
)
claim(
    f"{LABEL}.marks",
    f"inner(mark[n, k], mark[n2, k]) == If(n == n2, 1, 0)*{HITS}",
    given=[*SIZES, AN_AXIS, ANOTHER, A_MODE],
    uses=[
        *(by("numbered"), by("mark"), by("mark", n="n2")),
        pairing("mark[n, k]", MARK, "mark[n2, k]", "If({} == n2, 1, 0)", "If(n == n2, 1, 0)"),
    ],
)
BOTH, SQUARE = f"({SIGN})*({ACROSS})", "1/(m[k] - 1)"
claim(
    f"{LABEL}.others",
    f"All(j == n or {BOTH.format('j', 'j')} == {SQUARE}, (j, 1, axis_count))"
    f" and {BOTH.format('n', 'n')} == -{SQUARE}",
    given=[*EDGE, A_MODE],
    uses=steps("signs sign"),
)
claim(
    f"{LABEL}.patterns",
    chain(f"inner({PATTERN}, {NEIGHBOUR})")
    .eq(
        f"(m[k] - 1)*p[k]*({SQUARE}) + (-{SQUARE} - {SQUARE})*{HITS}",
        uses=[
            *(*steps("numbered others pattern"), by("pattern", l=FLIPPED)),
            pairing(PATTERN, SIGN, NEIGHBOUR, ACROSS, f"-{SQUARE}", SQUARE),
        ],
    )
    .eq(f"p[k] - 2/(m[k] - 1)*{HITS}"),
    given=[*EDGE, A_MODE, IN_RANGE],
)
claim(
    f"{LABEL}.neighbours",
    each_mode(f"k == mode_of[n] or inner({PATTERN}, {NEIGHBOUR}) == p[k]"),
    given=[*EDGE, IN_RANGE],
    uses=[use(f"{LABEL}.patterns", for_all=EACH_MODE)],
)
