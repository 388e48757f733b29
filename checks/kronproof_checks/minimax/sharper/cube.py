"""Our sharper bound: Assouad's method for a squared error, on any class and for any estimator.

The class has orthonormal axes Q[i]. Along axis i, member l lies on the side signs[i, l] of 0, and
its neighbour flip[i, l] on the other. Under member l the data are Ys[l].
"""

from kronproof import chain, use
from kronproof_checks.minimax import channel
from kronproof_checks.minimax.channel import EACH_MEMBER, each_member
from kronproof_checks.minimax.sums import termwise

LABEL = "theorem1.sharpened"
TYPES = {"Q": "matrix(M, width, (i, 1, axes))", "flip": "integer[1..axes, 1..count]"}
TYPES |= {"signs": "real[1..axes, 1..count]", "c wide2": "real"}
CASE = {"count": 2, "axes i c": 1, "wide2 q": 4, "Ds": [[[1]], [[-1]]], "Q": [[[1]]]}
CASE |= {"flip": [[2, 1]], "signs": [[1, -1]]}  # the two members ±1
general = channel.ours.section(LABEL, vars=TYPES, case=CASE).section(
    vars={"Ys": "random matrix(M, N, (l, 1, count))", "Y2": "random matrix(M, N)"}
    | {"h h2": "function(matrix(M, N))", "a b side_l overlap": "real", "turn": "integer[1..count]"}
    | {"along gram": "real[1..axes]", "sizes": "real[1..count]", "errors": TYPES["signs"]},
    case={"Ys": [[[0]], [[0]]], "overlap": 0, "Y2": [[1]], "a side_l": 1, "b": -1}
    | {"h h2": "Lambda(0, (y, matrix(1, 1)))"},
)
claim = general.claim
EACH_AXIS, NEIGHBOUR = ("i", 1, "axes"), "Ds[flip[i, l]]"
EDGES = [EACH_MEMBER, EACH_AXIS]


def each_axis(condition: str) -> str:
    return f"All({condition}, (i, 1, axes))"


def each_edge(condition: str) -> str:
    return each_axis(each_member(condition))


def over_axes(term: str, index: str = "i") -> str:
    return f"Sum({term}, ({index}, 1, axes))"


def over_members(term: str, index: str = "l") -> str:
    return f"Sum({term}, ({index}, 1, count))"


ORTHOGONAL = "i == j or inner(Q[i], Q[j]) == 0"
ORTHONORMAL = [
    "axes >= 1",
    *map(each_axis, ("norm(Q[i])^2 <= 1", f"All({ORTHOGONAL}, (j, 1, axes))")),
]
AT_AN_EDGE = [
    *("1 <= flip[i, l] <= count", "flip[i, flip[i, l]] == l", "signs[i, l]^2 == 1"),
    *("signs[i, l]*inner(Ds[l], Q[i]) >= c", f"-signs[i, l]*inner({NEIGHBOUR}, Q[i]) >= c"),
]
FLIPS, OPPOSITE = [*map(each_edge, AT_AN_EDGE[:2])], [*map(each_edge, AT_AN_EDGE[2:])]
CUBE = [*ORTHONORMAL, *FLIPS, "c >= 0", *OPPOSITE]
CLOSE = f"norm(Ds[l] - {NEIGHBOUR})^2 <= wide2"

# Bessel's inequality: the errors along the axes add up to no more than the whole.
TERM = "along[i]*along[j]*gram[j]"
claim(
    ".diagonal",
    f"{over_axes(TERM, 'j')} == along[i]^2*gram[i]",
    given=["1 <= i <= axes", "All(i == j or gram[j] == 0, (j, 1, axes))"],
    uses=[termwise(TERM, "Sum ==", f"If(j == i, {TERM}, 0)", ("j", 1, "axes"))],
)
SHADOW, ROW = over_axes("along[i]*Q[i]"), over_axes("along[i]*along[j]*inner(Q[i], Q[j])", "j")
diagonal = use(".diagonal", {"gram[j]": "inner(Q[i], Q[j])"}, for_all=EACH_AXIS)
claim(
    ".shadow",
    chain(f"norm({SHADOW})^2")
    .eq(over_axes(ROW))
    .eq(over_axes("along[i]^2*inner(Q[i], Q[i])"), uses=[diagonal])
    .le(over_axes("along[i]^2")),
    given=ORTHONORMAL,
)
claim(".square", "2*inner(Delta, D_l) - norm(D_l)^2 <= norm(Delta)^2")
OFF = "inner(D_hat, Q[i]) - inner(D_l, Q[i])"
square = use(".square", Delta="D_hat - D_l", D_l=over_axes(f"({OFF})*Q[i]"))
BESSEL = f"{over_axes(f'({OFF})^2')} <= norm(D_hat - D_l)^2"
claim(".bessel", BESSEL, given=ORTHONORMAL, uses=[use(".shadow", {"along[i]": OFF}), square])


def missed(member: str = "l") -> str:
    """The squared error along an axis."""
    return f"(inner(f(Ys[{member}]), Q[i]) - inner(Ds[{member}], Q[i]))^2"


LOSS = "norm(f(Ys[l]) - Ds[l])^2"
ACHIEVED = [each_member(f"integrable({LOSS})"), each_member(f"Mean({LOSS}) <= q")]
EXIST, TOTAL = each_axis(f"integrable({missed()})"), f"{over_axes(f'Mean({missed()})')} <= q"
given, bessel = [*ORTHONORMAL, *ACHIEVED], use(".bessel", D_hat="f(Ys[l])", D_l="Ds[l]")
claim(".member", f"{EXIST} and {TOTAL}", given=["1 <= l <= count", *given], uses=[bessel])
EXIST, TOTAL = each_member(EXIST), each_member(TOTAL)
claim(".members", f"{EXIST} and {TOTAL}", given=given, uses=[use(".member", for_all=EACH_MEMBER)])

# Two neighbours.
general.cited(
    "affinity.variational",
    "Alberti's inequality for the affinity: Watrous, The Theory of Quantum Information, "
    "Section 3.2",
    states="level*affinity(Y, Y2)^2 <= Mean(h(Y))*Mean(h2(Y2))",
    given=["ForAll(h(y) >= 0 and h2(y) >= 0 and h(y)*h2(y) >= level, (y, matrix(M, N)))"],
)
BALANCE, ERRORS = "(a - b)^2*affinity(Y, Y2)^2/4", "Mean((h(Y) - a)^2) + Mean((h(Y2) - b)^2)"
h, h2 = (f"Lambda(q + (h(y) - {x})^2, (y, matrix(M, N)))" for x in "ab")
claim(
    ".weighted",
    "q*(a - b)^2*affinity(Y, Y2)^2 <= (q + Mean((h(Y) - a)^2))*(q + Mean((h(Y2) - b)^2))",
    given=["q >= 0"],
    uses=[use("affinity.variational", h=h, h2=h2, level="q*(a - b)^2")],
)
LE_CAM = f"{ERRORS} >= (a - b)^2*affinity(Y, Y2)^2/2"
claim(".le_cam", LE_CAM, uses=[use(".weighted", q=BALANCE)], note="Le Cam's bound, for a square.")
SIDES = [
    "c >= 0",
    "side_l^2 == 1",
    "side_l*a >= c",
    "-side_l*b >= c",
    "affinity(Y, Y2)^2 >= overlap",
]
claim(".two_points", f"{ERRORS} >= 2*c^2*overlap", given=SIDES, uses=[".le_cam"])
ACROSS, OVERLAP = missed("flip[i, l]"), each_edge("affinity(Ys[l], Ys[flip[i, l]])^2 >= overlap")
EDGE = {"Y": "Ys[l]", "Y2": "Ys[flip[i, l]]", "h": "Lambda(inner(f(y), Q[i]), (y, matrix(M, N)))"}
EDGE |= {"a": "inner(Ds[l], Q[i])", "b": f"inner({NEIGHBOUR}, Q[i])", "side_l": "signs[i, l]"}
claim(
    ".edges",
    f"Mean({missed()}) + Mean({ACROSS}) >= 2*(c^2*overlap)",
    for_all=EDGES,
    given=[FLIPS[0], "c >= 0", *OPPOSITE, OVERLAP, EXIST],
    uses=[use(".two_points", EDGE)],
)
claim(".exist", f"integrable({missed('n')})", given=["1 <= n <= count", "1 <= i <= axes", EXIST])
across = use(".exist", n="flip[i, l]")
claim(".across", f"integrable({ACROSS})", for_all=EDGES, given=[FLIPS[0], EXIST], uses=[across])

# Flipping permutes the members, so each error is counted twice.
TURNS = [each_member("1 <= turn[l] <= count"), each_member("turn[turn[l]] == l")]
FORTH, BACK = "If(j == turn[l], sizes[j], 0)", "If(l == turn[j], sizes[j], 0)"
forth = termwise("sizes[turn[l]]", "Sum ==", over_members(FORTH, "j"), EACH_MEMBER)
claim(
    ".permuted",
    chain(over_members("sizes[turn[l]]"))
    .eq(over_members(over_members(FORTH, "j")), uses=[forth])
    .eq(over_members(over_members(FORTH), "j"))
    .eq(over_members(over_members(BACK), "j"))
    .eq(over_members("sizes[j]", "j")),
    given=TURNS,
)
BOTH = "sizes[l] + sizes[turn[l]]"
claim(
    ".axis",
    f"count*overlap <= {over_members('sizes[l]')}",
    given=[*TURNS, each_member(f"{BOTH} >= 2*overlap")],
    uses=[".permuted", termwise("2*overlap", "Sum <=", BOTH, EACH_MEMBER)],
)
OF_AN_AXIS, OF_A_MEMBER = over_members("errors[i, l]"), over_axes("errors[i, l]")
TWICE = each_edge("errors[i, l] + errors[i, flip[i, l]] >= 2*overlap")
axes = use(".axis", {"sizes[l]": "errors[i, l]", "turn[l]": "flip[i, l]"}, for_all=EACH_AXIS)
claim(
    ".counting",
    chain("axes*count*overlap")
    .le(
        over_axes(OF_AN_AXIS),
        uses=[axes, termwise("count*overlap", "Sum <=", OF_AN_AXIS, EACH_AXIS)],
    )
    .eq(over_members(OF_A_MEMBER))
    .le("count*q", uses=[termwise(OF_A_MEMBER, "Sum <=", "q", EACH_MEMBER)]),
    given=["axes >= 1", *FLIPS, TWICE, each_member(f"{OF_A_MEMBER} <= q")],
)
counting = use(".counting", {"errors[i, l]": f"Mean({missed()})"}, overlap="c^2*overlap")
uses = [use(".members"), use(".across"), use(".edges"), counting]
claim(".assouad", "q >= axes*c^2*overlap", given=[*CUBE, *ACHIEVED, OVERLAP], uses=uses)
