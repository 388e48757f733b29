"""Our sharper bound: Assouad's method for a squared error, on any class and for any estimator.

The class has orthonormal axes Q[i]. Along axis i, member l lies on the side signs[i, l] of 0, and
its neighbour flip[i, l] on the other. Under member l the data are Ys[l].
"""

from functools import partial

from kronproof import Use, chain, use
from kronproof_checks.minimax import channel
from kronproof_checks.minimax.channel import each_member
from kronproof_checks.minimax.setting import paper, throughout
from kronproof_checks.minimax.sums import termwise

LABEL = "theorem1.sharpened"
TYPES = channel.TYPES | {"Q": "matrix(M, width, (i, 1, axes))", "axes": "integer"}
TYPES |= {"flip": "integer[1..axes, 1..count]", "signs": "real[1..axes, 1..count]"}
TYPES |= {"Ys": "random matrix(M, N, (l, 1, count))", "Y2": "random matrix(M, N)"}
TYPES |= {
    "h": "function(matrix(M, N))",
    "h2": "function(matrix(M, N))",
    "turn": "integer[1..count]",
}
TYPES |= {"along": "real[1..axes]", "gram": "real[1..axes]", "errors": "real[1..axes, 1..count]"}
TYPES |= {"squares": "random real[1..axes]"}
TYPES |= dict.fromkeys(("a", "b", "c", "side_l", "overlap", "wide2"), "real")

# The two members ±1.
CASE = channel.CASE | {"count": 2, "axes": 1, "Ds": [[[1]], [[-1]]], "Q": [[[1]]], "i": 1, "l": 1}
CASE |= {"flip": [[2, 1]], "turn": [2, 1], "signs": [[1, -1]], "Ys": [[[0]], [[0]]], "Y2": [[1]]}
CASE |= {"along": [0], "gram": [0], "errors": [[1, 1]], "sizes": [0, 0], "squares": [0]}
CASE |= {"a": 1, "b": -1, "c": 1, "side_l": 1, "overlap": 0, "wide2": 4, "q": 4, "D_rival": [[-1]]}
CASE |= dict.fromkeys(("h", "h2"), "Lambda(0, (y, matrix(1, 1)))")
claim = partial(paper.claim, vars=TYPES, case=CASE)

EDGES = ("l", 1, "count"), ("i", 1, "axes")
NEIGHBOUR = "Ds[flip[i, l]]"


def each_axis(condition: str) -> str:
    return f"All({condition}, (i, 1, axes))"


def each_edge(condition: str) -> str:
    return each_axis(each_member(condition))


def over_axes(term: str, index: str = "i") -> str:
    return f"Sum({term}, ({index}, 1, axes))"


def over_members(term: str, index: str = "l") -> str:
    return f"Sum({term}, ({index}, 1, count))"


ORTHOGONAL = "i == j or inner(Q[i], Q[j]) == 0"
ORTHONORMAL = ["axes >= 1", each_axis("norm(Q[i])^2 <= 1")]
ORTHONORMAL.append(each_axis(f"All({ORTHOGONAL}, (j, 1, axes))"))
AT_AN_EDGE = [
    *("1 <= flip[i, l] <= count", "flip[i, flip[i, l]] == l", "signs[i, l]^2 == 1"),
    *("signs[i, l]*inner(Ds[l], Q[i]) >= c", f"-signs[i, l]*inner({NEIGHBOUR}, Q[i]) >= c"),
]
FLIPS, OPPOSITE = [*map(each_edge, AT_AN_EDGE[:2])], [*map(each_edge, AT_AN_EDGE[2:])]
CUBE = [*ORTHONORMAL, *FLIPS, "c >= 0", *OPPOSITE]
CLOSE = f"norm(Ds[l] - {NEIGHBOUR})^2 <= wide2"


def summed(
    name: str, left: str, right: str, limits: tuple[str, int, str], given: list[str], *uses: Use
) -> list[str | Use]:
    """Adds the step that two sums have equal terms. Returns the uses that equate the sums."""
    terms = "All({} == {}, ({}, {}, {}))".format(left, right, *limits)
    claim(f"{LABEL}.{name}", terms, given=given, uses=uses)
    return [f"{LABEL}.{name}", termwise(left, "==", right, limits)]


# Bessel's inequality: the errors along the axes add up to no more than the whole.
DIAGONAL = ["1 <= i <= axes", "All(i == j or gram[j] == 0, (j, 1, axes))"]
TERMS = "along[i]*along[j]*gram[j]", "If(j == i, along[i]*along[j]*gram[j], 0)"
claim(
    f"{LABEL}.diagonal",
    chain(over_axes(TERMS[0], "j"))
    .eq(
        over_axes(TERMS[1], "j"),
        uses=[termwise(TERMS[0], "==", TERMS[1], ("j", 1, "axes"))],
    )
    .eq("along[i]^2*gram[i]"),
    given=DIAGONAL,
)
SHADOW, ROW = over_axes("along[i]*Q[i]"), over_axes("along[i]*along[j]*inner(Q[i], Q[j])", "j")
diagonal = use(f"{LABEL}.diagonal", {"gram[j]": "inner(Q[i], Q[j])"}, for_all=EDGES[1])
rows = summed("rows", ROW, "along[i]^2*inner(Q[i], Q[i])", EDGES[1], ORTHONORMAL[::2], diagonal)
claim(
    f"{LABEL}.shadow",
    chain(f"norm({SHADOW})^2")
    .eq(over_axes(ROW))
    .eq(over_axes("along[i]^2*inner(Q[i], Q[i])"), uses=rows)
    .le(over_axes("along[i]^2")),
    given=ORTHONORMAL,
)
claim(f"{LABEL}.square", "2*inner(Delta, D_l) - norm(D_l)^2 <= norm(Delta)^2")
claim(
    f"{LABEL}.dual",
    f"2*{over_axes('along[i]*inner(Delta, Q[i])')} - {over_axes('along[i]^2')} <= norm(Delta)^2",
    given=ORTHONORMAL,
    uses=[f"{LABEL}.shadow", use(f"{LABEL}.square", {"D_l": SHADOW})],
)
OFF = "inner(D_hat, Q[i]) - inner(D_l, Q[i])"
claim(
    f"{LABEL}.bessel",
    f"{over_axes(f'({OFF})^2')} <= norm(D_hat - D_l)^2",
    given=ORTHONORMAL,
    uses=[use(f"{LABEL}.dual", {"Delta": "D_hat - D_l", "along[i]": OFF})],
)
PARTS = [each_axis("0 <= squares[i]"), f"{over_axes('squares[i]')} <= loss", "Mean(loss) <= q"]
claim(f"{LABEL}.part", each_axis("squares[i] <= loss"), given=PARTS[:2])
claim(
    f"{LABEL}.parts",
    f"{over_axes('Mean(squares[i])')} <= q",
    given=[*PARTS, each_axis("integrable(squares[i])")],
)


def missed(Y: str = "Ys[l]", D: str = "Ds[l]") -> str:
    """The squared error along an axis."""
    return f"(inner(f({Y}), Q[i]) - inner({D}, Q[i]))^2"


LOSS = "norm(f(Ys[l]) - Ds[l])^2"
ACHIEVED = [each_member(f"integrable({LOSS})"), each_member(f"Mean({LOSS}) <= q")]
EXIST, TOTAL = each_axis(f"integrable({missed()})"), f"{over_axes(f'Mean({missed()})')} <= q"
claim(
    f"{LABEL}.member",
    f"{EXIST} and {TOTAL}",
    given=["1 <= l <= count", *ORTHONORMAL, *ACHIEVED],
    uses=[
        use(f"{LABEL}.bessel", {"D_hat": "f(Ys[l])", "D_l": "Ds[l]"}),
        *(use(f"{LABEL}.{x}", {"squares[i]": missed(), "loss": LOSS}) for x in ("part", "parts")),
    ],
)
claim(
    f"{LABEL}.members",
    f"{each_member(EXIST)} and {each_member(TOTAL)}",
    given=[*ORTHONORMAL, *ACHIEVED],
    uses=[use(f"{LABEL}.member", for_all=EDGES[0])],
)

# Two neighbours.
paper.cited(
    "affinity.variational",
    "Alberti's inequality for the affinity: Watrous, The Theory of Quantum Information, "
    "Section 3.2",
    states="level*affinity(Y, Y2)^2 <= Mean(h(Y))*Mean(h2(Y2))",
    given=["ForAll(h(y) >= 0 and h2(y) >= 0 and h(y)*h2(y) >= level, (y, matrix(M, N)))"],
    vars=TYPES,
    provenance="ours",
)
WEIGHTS = {"h": "q + (h(y) - a)^2", "h2": "q + (h(y) - b)^2"}
weights = {name: f"Lambda({x}, (y, matrix(M, N)))" for name, x in WEIGHTS.items()}
ERRORS = "Mean((h(Y) - a)^2)", "Mean((h(Y2) - b)^2)"
claim(
    f"{LABEL}.weighted",
    "q*(a - b)^2*affinity(Y, Y2)^2 <= (q + {})*(q + {})".format(*ERRORS),
    given=["q >= 0"],
    uses=[use("affinity.variational", weights | {"level": "q*(a - b)^2"})],
)
claim(
    f"{LABEL}.balanced",
    "first + second >= 2*q",
    given=["first >= 0 and second >= 0", "4*q^2 <= (q + first)*(q + second)"],
    case={"first": 1, "second": 1, "q": 1},
)
BALANCE = {"q": "(a - b)^2*affinity(Y, Y2)^2/4"}
claim(
    f"{LABEL}.le_cam",
    "{} + {} >= (a - b)^2*affinity(Y, Y2)^2/2".format(*ERRORS),
    uses=[
        use(f"{LABEL}.weighted", BALANCE),
        use(f"{LABEL}.balanced", BALANCE | {"first": ERRORS[0], "second": ERRORS[1]}),
    ],
    note="Le Cam's two-point bound, for a squared error.",
)
SIDES = ["c >= 0", "side_l^2 == 1", "side_l*a >= c", "-side_l*b >= c"]
claim(
    f"{LABEL}.two_points",
    "Mean((h(Y) - a)^2) + Mean((h(Y2) - b)^2) >= 2*c^2*overlap",
    given=[*SIDES, "affinity(Y, Y2)^2 >= overlap"],
    uses=[f"{LABEL}.le_cam"],
)
ACROSS = missed("Ys[flip[i, l]]", NEIGHBOUR)
OVERLAP = each_edge("affinity(Ys[l], Ys[flip[i, l]])^2 >= overlap")
EDGE = {"Y": "Ys[l]", "Y2": "Ys[flip[i, l]]", "side_l": "signs[i, l]"}
EDGE |= {"a": "inner(Ds[l], Q[i])", "b": f"inner({NEIGHBOUR}, Q[i])"}
EDGE |= {"h": "Lambda(inner(f(y), Q[i]), (y, matrix(M, N)))"}
throughout(
    claim,
    f"{LABEL}.edges",
    f"Mean({missed()}) + Mean({ACROSS}) >= 2*(c^2*overlap)",
    EDGES,
    use(f"{LABEL}.two_points", EDGE),
    *(FLIPS[0], "c >= 0", *OPPOSITE, OVERLAP, each_member(EXIST)),
)

# Flipping permutes the members, so each error is counted twice.
TURNS = [each_member("1 <= turn[l] <= count"), each_member("turn[turn[l]] == l")]
FORTH, BACK = "If(j == turn[l], sizes[j], 0)", "If(l == turn[j], sizes[j], 0)"
claim(
    f"{LABEL}.inverse",
    f"{over_members(over_members(FORTH), 'j')} == {over_members(over_members(BACK), 'j')}",
    given=[channel.each_pair("implies(j == turn[i], i == turn[j])")],
)
claim(
    f"{LABEL}.permuted",
    chain(over_members("sizes[turn[l]]"))
    .eq(
        over_members(over_members(FORTH, "j")),
        uses=summed("forth", "sizes[turn[l]]", over_members(FORTH, "j"), EDGES[0], TURNS[:1]),
    )
    .eq(over_members(over_members(FORTH), "j"))
    .eq(over_members(over_members(BACK), "j"), uses=[f"{LABEL}.inverse"])
    .eq(
        over_members("sizes[j]", "j"),
        uses=summed("back", over_members(BACK), "sizes[j]", ("j", 1, "count"), TURNS[:1]),
    ),
    given=TURNS,
)
BOTH = "sizes[l] + sizes[turn[l]]"
claim(
    f"{LABEL}.axis",
    f"count*overlap <= {over_members('sizes[l]')}",
    given=[*TURNS, each_member(f"{BOTH} >= 2*overlap")],
    uses=[f"{LABEL}.permuted", termwise("2*overlap", "<=", BOTH, EDGES[0])],
)
OF_AN_AXIS, OF_A_MEMBER = over_members("errors[i, l]"), over_axes("errors[i, l]")
TWICE = ["axes >= 1", *FLIPS, each_edge("errors[i, l] + errors[i, flip[i, l]] >= 2*overlap")]
along_axis = {"sizes[l]": "errors[i, l]", "turn[l]": "flip[i, l]"}
claim(
    f"{LABEL}.counting",
    chain("axes*count*overlap")
    .le(over_axes(OF_AN_AXIS), uses=[termwise("count*overlap", "<=", OF_AN_AXIS, EDGES[1])])
    .eq(over_members(OF_A_MEMBER))
    .le("count*q", uses=[termwise(OF_A_MEMBER, "<=", "q", EDGES[0])]),
    given=[
        "axes >= 1",
        each_axis(f"count*overlap <= {OF_AN_AXIS}"),
        each_member(f"{OF_A_MEMBER} <= q"),
    ],
)
claim(
    f"{LABEL}.counted",
    "q >= axes*overlap",
    given=[*TWICE, each_member(f"{OF_A_MEMBER} <= q")],
    uses=[use(f"{LABEL}.axis", along_axis, for_all=EDGES[1]), f"{LABEL}.counting"],
)
claim(
    f"{LABEL}.exist.one",
    f"integrable({missed('Ys[n]', 'Ds[n]')})",
    given=["1 <= n <= count", "1 <= i <= axes", each_member(EXIST)],
    case=CASE | {"n": 1},
)
across = use(f"{LABEL}.exist.one", {"n": "flip[i, l]"})
flipped = f"integrable({ACROSS})"
throughout(claim, f"{LABEL}.exist.across", flipped, EDGES, across, FLIPS[0], each_member(EXIST))
claim(
    f"{LABEL}.assouad",
    "q >= axes*c^2*overlap",
    given=[*CUBE, *ACHIEVED, OVERLAP],
    uses=[
        *(f"{LABEL}.{x}" for x in ("members", "exist.across", "edges")),
        use(f"{LABEL}.counted", {"errors[i, l]": f"Mean({missed()})", "overlap": "c^2*overlap"}),
    ],
)
