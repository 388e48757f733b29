"""Our sharper bound: its class, with a member for each pattern and an axis for each mark.

The geometry shows it to be a cube, as Assouad's method asks, that lies in the neighbourhood.
"""

from functools import partial

from kronproof import Use, chain, use
from kronproof_checks.minimax import channel
from kronproof_checks.minimax.channel import named
from kronproof_checks.minimax.setting import (
    ATOMS,
    ROWS,
    TWO_ROWS,
    each_mode,
    paper,
    quantity,
    throughout,
    variables_of,
)
from kronproof_checks.minimax.sharper import cube, geometry, patterns
from kronproof_checks.minimax.sharper.cube import LABEL
from kronproof_checks.minimax.sharper.patterns import (
    A_CORNER,
    AN_AXIS,
    ANOTHER,
    FLIPPED,
    IN_RANGE,
    SIZES,
    by,
    steps,
)

# What stands for the names of the geometry, at corner l and axis n.
AMPLITUDE = f"({geometry.AMPLITUDE})"
GEOMETRY = {"D0": "reference", "x[k]": AMPLITUDE, "side_l": "sign_of[n, l]"}
GEOMETRY |= {"c": "mode_of[n]", "c2": "mode_of[n2]"}
MATRICES = {1: ("pattern", "l"), 2: ("pattern", FLIPPED), 3: ("mark", "n"), 4: ("mark", "n2")}
for number, (name, index) in MATRICES.items():
    GEOMETRY[f"G{number}[k]"] = f"{name}[{index}, k]"
    GEOMETRY[f"D{number}[k]"] = f"{name}_direction[{index}, k]"


def of_the_class(text: str) -> str:
    for name in ("x[k]", "D0", "D1[k]", "D3[k]"):
        text = text.replace(name, GEOMETRY[name])
    return text


def at_the_class(name: str) -> Use:
    variables = variables_of(f"{LABEL}.{name}")
    return by(name, {x: GEOMETRY[x] for x in GEOMETRY if x.removesuffix("[k]") in variables})


def built(*numbers: int) -> dict[str, str]:
    """These matrices and their directions, in the names of `packing.pairs`."""
    places = enumerate(numbers, 1)
    return {"U": "unitary"} | {
        f"{x}{i}[k]": GEOMETRY[f"{x}{n}[k]"] for i, n in places for x in "GD"
    }


def isometry(*numbers: int) -> list[str | Use]:
    """(84), for two of them."""
    directions = (
        by(f"{name}.direction", {"l" if name == "pattern" else "n": index})
        for name, index in (MATRICES[n] for n in numbers)
    )
    return ["69", *directions, use("84.modes", built(*numbers))]


quantity("corners", "the members", type=f"matrix({ROWS}, {ATOMS}, {patterns.CORNERS})")
quantity("sign_axes", "the axes", type=f"matrix({ROWS}, {ATOMS}, {patterns.AXES})")
SMALL, FACTOR = of_the_class(geometry.SMALL), of_the_class(geometry.factor())
MEMBER, AXIS = of_the_class(geometry.member()), of_the_class(geometry.axis("mode_of[n]"))
paper.definition(
    f"{LABEL}.corners",
    "A member is built as in (87) and (88), with our amplitudes.",
    states=f"corners[l] == {MEMBER}",
    given=[*SIZES, SMALL, A_CORNER],
    example={"corners[l]": MEMBER},
)
paper.definition(
    f"{LABEL}.sign_axes",
    "An axis is D₀ with one factor replaced by a mark's direction, scaled to unit norm.",
    states=f"sign_axes[n] == {AXIS}",
    given=[TWO_ROWS, AN_AXIS],
    example={"sign_axes[n]": AXIS},
)

# Two corners, (4/5, ±3/5).
CASE = patterns.CASE | {"u": "9/25", "r": 1, "corners": [[["4/5"], ["3/5"]], [["4/5"], ["-3/5"]]]}
CASE |= {"reference": [[[1], [0]]], "unitary": [[[[1, 0], [0, 1]]]], "sign_axes": [[[0], [1]]]}
CASE |= {"pattern_direction": [[[[0], [1]]], [[[0], [-1]]]], "mark_direction": [[[[0], [1]]]]}
claim = partial(paper.claim, case=CASE)

# The members lie in the neighbourhood.
ROOM, RADIUS2 = [*SIZES, "u <= P", SMALL], "2*P*(1 - sqrt(1 - u/P))"
ONE, DEFINED = (
    built(1) | {"D0": "reference"},
    [use("69"), *steps("pattern.modes pattern.direction")],
)
claim(f"{LABEL}.shares", SMALL, given=ROOM[:3], uses=[by("degrees")])
claim(
    f"{LABEL}.lengths",
    of_the_class(" and ".join(geometry.ONE_MEMBER)),
    given=[*SIZES, A_CORNER],
    uses=[*DEFINED, use("82.modes", ONE | {"ell": "1"}), use("83.modes", ONE)],
)
weights = {"kept[k]": f"sqrt(1 - {AMPLITUDE})", "moved[k]": f"sqrt({AMPLITUDE})", "ell": "1"}
claim(
    f"{LABEL}.columns",
    each_mode(f"unit_columns({FACTOR})"),
    given=[*ROOM, A_CORNER],
    uses=[*DEFINED, at_the_class("unit_weights"), use("93.modes", ONE | weights)],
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
claim(
    f"{LABEL}.corner",
    " and ".join(INSIDE),
    given=[*ROOM, f"{RADIUS2} < r^2", A_CORNER],
    uses=[
        *(*steps("corners columns lengths amplitudes"), at_the_class("radius")),
        by("ball", {"D": "corners[l]", "Dk[k]": FACTOR, "D0": "reference", "level": RADIUS2}),
    ],
)
claim(
    f"{LABEL}.inside",
    " and ".join(f"All({fact}, {patterns.CORNERS})" for fact in INSIDE),
    given=[*ROOM, f"{RADIUS2} < r^2"],
    uses=[use(f"{LABEL}.corner", for_all=("l", 1, "corner_count"))],
)

# The axes, the coordinates and the flips.
OWN_MODE = {"k": "mode_of[n]"}
COORDINATE, FLIP2 = "sqrt(u/freedom)*sqrt(1 - u/P)", "4*u/freedom"
claim(
    f"{LABEL}.mark.normal",
    of_the_class(geometry.orthogonal("D3")),
    given=[TWO_ROWS, AN_AXIS],
    uses=["69", by("mark.direction"), use("83.modes", built(3) | {"D0": "reference"})],
)
claim(
    f"{LABEL}.axis.length",
    "norm(sign_axes[n])^2 <= 1",
    given=[*SIZES, AN_AXIS],
    uses=[
        *(*steps("mode sign_axes"), by("lengths", l="1"), by("marks", OWN_MODE, n2="n")),
        *(*isometry(3, 3), at_the_class("unit")),
    ],
)
claim(
    f"{LABEL}.axis.angle",
    "n == n2 or inner(sign_axes[n], sign_axes[n2]) == 0",
    given=[*SIZES, AN_AXIS, ANOTHER],
    uses=[
        *(*steps("mode sign_axes mark.normal"), by("sign_axes", n="n2"), by("marks", OWN_MODE)),
        *(*isometry(3, 4), at_the_class("orthogonal")),
    ],
)
claim(
    f"{LABEL}.side",
    chain("sign_of[n, l]*inner(corners[l], sign_axes[n])")
    .eq(f"sign_of[n, l]*inner({MEMBER}, {AXIS})", uses=steps("corners sign_axes"))
    .ge(
        COORDINATE,
        uses=[
            *steps("mode sign lengths mark.normal amplitudes"),
            *(by("pattern.mark", OWN_MODE), *isometry(1, 3), at_the_class("coordinate")),
        ],
    ),
    given=[*ROOM, AN_AXIS, A_CORNER],
)
claim(
    f"{LABEL}.edge",
    f"norm(corners[l] - corners[{FLIPPED}])^2 <= {FLIP2}",
    given=[*ROOM, AN_AXIS, A_CORNER, IN_RANGE],
    uses=[
        *(*steps("mode corners lengths neighbours"), by("patterns", OWN_MODE)),
        *(by("corners", l=FLIPPED), by("lengths", l=FLIPPED)),
        *(*isometry(1, 2), at_the_class("flip")),
    ],
)

# The same, in the names of `cube`.
NAMES = {"count": "corner_count", "axes": "axis_count", "Ds": "corners", "Q": "sign_axes"}
NAMES |= {"signs": "sign_of", "flip": "flipped", "c": f"({COORDINATE})", "wide2": f"({FLIP2})"}
AT_AN_EDGE = named(*cube.AT_AN_EDGE, cube.CLOSE, names=NAMES)
claim(
    f"{LABEL}.edge.all",
    AT_AN_EDGE,
    given=[*ROOM, "1 <= i <= axis_count", A_CORNER],
    uses=[
        *(by(name, n="i") for name in ("signs", "sign", "side", "edge")),
        by("side", n="i", l="flipped[i, l]"),
    ],
)
EDGES = ("l", 1, "corner_count"), ("i", 1, "axis_count")
throughout(claim, f"{LABEL}.edges.all", AT_AN_EDGE, EDGES, by("edge.all"), *ROOM)
PAIRS, each = (("j", 1, "axis_count"), EDGES[1]), by("axis.angle", n="i", n2="j")
throughout(claim, f"{LABEL}.angles", named(cube.ORTHOGONAL, names=NAMES), PAIRS, each, *SIZES)
claim(
    f"{LABEL}.cube",
    named(*cube.CUBE, cube.each_edge(cube.CLOSE), names=NAMES),
    given=ROOM,
    uses=[*steps("edges.all angles"), use(f"{LABEL}.axis.length", for_all=("n", 1, "axis_count"))],
)
