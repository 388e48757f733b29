"""Our sharper bound: its class, with a member for each pattern and an axis for each mark.

The geometry shows it to be a cube, as Assouad's method asks, that lies in the neighbourhood.
"""

from kronproof import Use, chain, use
from kronproof_checks.minimax import channel
from kronproof_checks.minimax.packing.members import in_each_mode
from kronproof_checks.minimax.setting import ATOMS, ROWS, TWO_ROWS, at, each_mode, paper, quantity
from kronproof_checks.minimax.sharper import cube, geometry, patterns
from kronproof_checks.minimax.sharper.cube import LABEL
from kronproof_checks.minimax.sharper.geometry import COORDINATE, FLIP2, RADIUS2
from kronproof_checks.minimax.sharper.patterns import A_CORNER, AN_AXIS, FLIPPED

# What stands for the names of the geometry, at corner l and axis n.
AMPLITUDE = f"({geometry.AMPLITUDE})"
GEOMETRY = {"D0": "reference", "x[k]": AMPLITUDE, "side_l": "sign_of[n, l]"}
GEOMETRY |= {"c": "mode_of[n]", "c2": "mode_of[n2]"}
MATRICES = {1: ("pattern", "l"), 2: ("pattern", FLIPPED), 3: ("mark", "n"), 4: ("mark", "n2")}
G, D, DIRECTION = {}, {}, {}
for n, (name, index) in MATRICES.items():
    G[n], D[n] = f"{name}[{index}, k]", f"{name}_direction[{index}, k]"
    GEOMETRY |= {f"G{n}[k]": G[n], f"D{n}[k]": D[n]}
    DIRECTION[n] = use(f".{name}.direction", {"l" if name == "pattern" else "n": index})


def of_the_class(text: str) -> str:
    for name in ("x[k]", "D0", "D1[k]", "D3[k]"):
        text = text.replace(name, GEOMETRY[name])
    return text.replace("== c,", "== mode_of[n],")


def by_geometry(name: str) -> Use:
    return at(LABEL + name, GEOMETRY)


def isometry(one: int, other: int) -> list[str | Use]:
    """(84), for two of the matrices."""
    by_84 = in_each_mode("84", G=G[one], B=D[one], H=G[other], B2=D[other])
    return ["69", DIRECTION[one], DIRECTION[other], by_84]


quantity("corners", "the members", type=f"matrix({ROWS}, {ATOMS}, {patterns.CORNERS})")
quantity("sign_axes", "the axes", type=f"matrix({ROWS}, {ATOMS}, {patterns.AXES})")
SMALL, FACTOR = of_the_class(geometry.SMALL), of_the_class(geometry.FACTOR)
MEMBER, AXIS = of_the_class(geometry.MEMBER), of_the_class(geometry.AXIS)
patterns.definition(
    ".corners",
    "A member is built as in (87) and (88), with our amplitudes.",
    states=f"corners[l] == {MEMBER}",
    given=[TWO_ROWS, "freedom > 0", SMALL, A_CORNER],
    example={"corners[l]": MEMBER},
)
patterns.definition(
    ".sign_axes",
    "An axis is D₀ with one factor replaced by a mark's direction, scaled to unit norm.",
    states=f"sign_axes[n] == {AXIS}",
    given=[TWO_ROWS, AN_AXIS],
    example={"sign_axes[n]": AXIS},
)

# Two corners, (4/5, ±3/5).
CASE = {"u": "9/25", "r": 1, "corners": [[["4/5"], ["3/5"]], [["4/5"], ["-3/5"]]]}
CASE |= {"reference": [[[1], [0]]], "unitary": [[[[1, 0], [0, 1]]]], "sign_axes": [[[0], [1]]]}
CASE |= {"pattern_direction": [[[[0], [1]]], [[[0], [-1]]]], "mark_direction": [[[[0], [1]]]]}
built = patterns.of_the_class.section(case=CASE)
claim, with_room = built.claim, built.section(given=["u <= P", SMALL]).claim

# The members lie in the neighbourhood.
claim(".shares", SMALL, given=["u <= P"])
DEFINED, ONE = ["69", ".pattern.signs", ".pattern.direction"], {"G": G[1], "B": D[1], "ell": "1"}
LENGTHS = of_the_class(" and ".join(geometry.ONE_MEMBER))
claim(".lengths", LENGTHS, given=[A_CORNER], uses=[*DEFINED, in_each_mode("82.factor", **ONE)])
factor = in_each_mode("93.factor", **ONE, a=f"sqrt(1 - {AMPLITUDE})", b=f"sqrt({AMPLITUDE})")
with_room(
    ".columns", each_mode(f"unit_columns({FACTOR})"), given=[A_CORNER], uses=[*DEFINED, factor]
)
PRODUCT, UNIT, NEAR = channel.in_the_ball("D", "Dk[k]")
REACH2 = "norm(Kron(Dk[k], (k, 1, K)) - Kron(D0[k], (k, 1, K)))^2"
paper.claim(
    f"{LABEL}.ball",
    f"{NEAR.replace('reference', 'D0')} and unit_columns(D)",
    given=[PRODUCT, UNIT, f"{REACH2} <= level", "level < r^2"],
    vars=channel.A_DICTIONARY,
)
INSIDE = [*channel.in_the_ball("corners[l]", FACTOR), "unit_columns(corners[l])"]
ball = use(".ball", {"Dk[k]": FACTOR}, D="corners[l]", D0="reference", level=RADIUS2)
with_room(
    ".corner",
    " and ".join(INSIDE),
    given=[f"{RADIUS2} < r^2", A_CORNER],
    uses=[".corners", ".columns", ".lengths", ".amplitudes", by_geometry(".radius"), ball],
)
with_room(
    ".inside",
    " and ".join(f"All({fact}, {patterns.CORNERS})" for fact in INSIDE),
    given=[f"{RADIUS2} < r^2"],
    uses=[use(".corner", for_all=("l", 1, "corner_count"))],
)

# The axes, the coordinates and the flips.
by_83 = [use("69"), DIRECTION[3], in_each_mode("83", G=G[3], B=D[3])]
claim(".mark.normal", of_the_class(geometry.NORMAL[3]), given=[AN_AXIS], uses=by_83)
own_mark = use(".marks", k="mode_of[n]", n2="n")
claim(
    ".axis.length",
    "norm(sign_axes[n])^2 <= 1",
    for_all=("n", 1, "axis_count"),
    uses=[".mode", ".sign_axes", use(".lengths", l=1), own_mark, *isometry(3, 3)],
)
claim(
    ".axis.angle",
    "n == n2 or inner(sign_axes[n], sign_axes[n2]) == 0",
    for_all=[("n2", 1, "axis_count"), ("n", 1, "axis_count")],
    uses=[
        *(".mode", ".sign_axes", use(".sign_axes", n="n2"), ".mark.normal"),
        *(use(".marks", k="mode_of[n]"), *isometry(3, 4), by_geometry(".orthogonal")),
    ],
)
KNOWN = [".mode", ".sign", ".lengths", ".mark.normal", ".amplitudes", *isometry(1, 3)]
entry = use(".pattern.mark", k="mode_of[n]")
with_room(
    ".side",
    chain("sign_of[n, l]*inner(corners[l], sign_axes[n])")
    .eq(f"sign_of[n, l]*inner({MEMBER}, {AXIS})", uses=[".corners", ".sign_axes"])
    .ge(COORDINATE, uses=[*KNOWN, entry, by_geometry(".coordinate")]),
    given=[AN_AXIS, A_CORNER],
)
with_room(
    ".edge",
    f"norm(corners[l] - corners[{FLIPPED}])^2 <= {FLIP2}",
    given=[AN_AXIS, A_CORNER, patterns.IN_RANGE],
    uses=[
        *(".mode", ".corners", ".lengths", ".neighbours", use(".patterns", k="mode_of[n]")),
        *(use(".corners", l=FLIPPED), use(".lengths", l=FLIPPED)),
        *(*isometry(1, 2), by_geometry(".flip")),
    ],
)

# The same, in the names of `cube`.
NAMES = {"count": "corner_count", "axes": "axis_count", "Ds": "corners", "Q": "sign_axes"}
NAMES |= {"signs": "sign_of", "flip": "flipped", "c": f"({COORDINATE})", "wide2": f"({FLIP2})"}
on_axis_i = [use(name, n="i") for name in (".signs", ".sign", ".side", ".edge")]
with_room(
    ".corners.edges",
    channel.named(*cube.AT_AN_EDGE, cube.CLOSE, names=NAMES),
    for_all=[("l", 1, "corner_count"), ("i", 1, "axis_count")],
    uses=[*on_axis_i, use(".side", n="i", l="flipped[i, l]")],
)
CUBE = channel.named(*cube.CUBE, cube.each_edge(cube.CLOSE), names=NAMES)
with_room(".cube", CUBE, uses=[".corners.edges", ".axis.angle", ".axis.length"])
