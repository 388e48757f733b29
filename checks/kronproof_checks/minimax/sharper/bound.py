"""Our sharper bound: from the class to the risk, for general and for sparse Gaussian coefficients.

The estimator must tell each member from its neighbours, whose patterns differ from its own in one
sign. The affinity of their laws says how badly that must go.
"""

from functools import partial

from kronproof import chain, use
from kronproof_checks.minimax import channel
from kronproof_checks.minimax.channel import at_the_class, each_member, observed
from kronproof_checks.minimax.setting import (
    ATOMS,
    ROWS,
    SPARSE_GAUSSIAN,
    TWO_ROWS,
    paper,
    throughout,
)
from kronproof_checks.minimax.sharper import affinity, corners, cube
from kronproof_checks.minimax.sharper.corners import COORDINATE, FLIP2
from kronproof_checks.minimax.sharper.cube import FLIPS, LABEL, NEIGHBOUR, each_edge
from kronproof_checks.minimax.sparse import frobenius
from kronproof_checks.minimax.theorem1 import SPARSE

ROOM = [TWO_ROWS, "u <= P", "2*P*(1 - sqrt(1 - u/P)) < r^2"]
V_GENERAL = "freedom*sigma^2/(N*Sigma_x)"
V_SPARSE = "freedom*P*sigma^2/(N*s*sigma_a^2)"
V_GAUSSIAN = "freedom*P*sigma^4/(2*N*s^2*sigma_a^4)"


def bound(V: str) -> str:
    return f"u*(1 - u/P)*exp(-u/({V}))"


MODEL = channel.OF_THE_MODEL | frobenius.OF_THE_SUPPORTS
IN_THE_BALL = {"r": 3, "target": 5, "Fs": [[[[1]]], [[[-1]]]]}
UNIT = each_member("unit_columns(Ds[l])")


def conclude(
    name: str, V: str, rate: str, model: list[str], cited: list[str], *setting: str
) -> None:
    """The sharpened result, where BC² ≥ exp(−rate·‖D − D′‖²) in this model of the coefficients."""
    label, share = f"{name}.sharpened", {"share": "s/P"} if "share" in rate else {}
    case = cube.CASE | (frobenius.CASE if share else {})
    claim = partial(paper.claim, vars=cube.TYPES | frobenius.TYPES, case=case)
    overlap, model = f"exp(-{rate}*wide2)", [*model, FLIPS[0], each_edge(cube.CLOSE)]
    throughout(
        claim,
        f"{label}.overlaps",
        f"affinity({observed('Ds[l]')}, {observed(NEIGHBOUR)})^2 >= {overlap}",
        cube.EDGES,
        use(f"{label}.overlap", {"D_l": "Ds[l]", "D_rival": NEIGHBOUR, "q": "wide2"}),
        *model,
    )
    claim(
        f"{label}.general",
        f"q >= axes*c^2*{overlap}",
        given=[*cube.CUBE, *model, *channel.achieves("q")],
        uses=[
            f"{label}.overlaps",
            use(f"{LABEL}.assouad", {"Ys[l]": observed("Ds[l]"), "overlap": overlap}),
        ],
        note="For any class with such axes, and any estimator whose mean error is at most q on it.",
    )

    rate = rate.replace("share", "(s/P)")
    paper.claim(
        f"{label}.any_cube",
        f"target >= axes*c^2*exp(-({rate})*wide2)",
        given=[*cube.CUBE, each_edge(cube.CLOSE), *channel.INSIDE, UNIT, "risk < target", *setting],
        uses=[
            *(*cited, "19.class"),
            at_the_class(f"{label}.general", MODEL, q="target", **share),
        ],
        vars=cube.TYPES | channel.ANY_CLASS | {"Q": f"matrix({ROWS}, {ATOMS}, (i, 1, axes))"},
        case=channel.CLASS_CASE
        | case
        | {MODEL[x]: case[x] for x in MODEL if x in case}
        | IN_THE_BALL,
    )
    paper.claim(
        f"{label}.above_risk",
        chain("target")
        .ge(
            f"axis_count*({COORDINATE})^2*exp(-({rate})*({FLIP2}))",
            uses=[
                *(f"{LABEL}.{x}" for x in ("shares", "cube", "inside")),
                use(f"{label}.any_cube", corners.NAMES | {"Fs[l, k]": corners.FACTOR}),
            ],
        )
        .eq(bound(V), uses=[f"{LABEL}.dimension"]),
        given=[*ROOM, "freedom > 0", "risk < target", *setting],
        case=corners.CASE
        | dict.fromkeys(("N", "sigma", "Sigma_x", "sigma_a", "s", "gaussian"), 1)
        | {"risk": 0, "target": 1},
    )
    halfway = use(f"{label}.above_risk", {"target": f"(risk + {bound(V)})/2"})
    paper.sharpen(
        name, f"risk >= {bound(V)}", given=[*ROOM, *setting], uses=[f"{LABEL}.freedom", halfway]
    )


GENERAL = [*affinity.NOISE, *channel.COVARIANCE]
conclude("theorem1", V_GENERAL, affinity.GENERAL_RATE, GENERAL, ["15.model", "15.covariance"])
paper.sharpen(
    "corollary1",
    f"risk >= {bound(V_SPARSE)}",
    given=[*ROOM, *SPARSE],
    uses=[LABEL, f"{LABEL}.freedom", use("26.norm", logical=False)],
)
SETTING = ["s <= P", SPARSE_GAUSSIAN]
GAUSSIAN = ["share >= 0", *frobenius.balanced(), UNIT, *affinity.SPARSE_MODEL]
conclude("theorem2", V_GAUSSIAN, affinity.SPARSE_RATE, GAUSSIAN, ["38.model"], *SETTING)
paper.sharpen(
    "theorem3",
    f"risk >= {bound(V_GAUSSIAN)}",
    given=[*ROOM, *SETTING],
    uses=["theorem2.sharpened"],
    note="Theorem 2's proof needs only that each atom is in the same share of the supports.",
)
