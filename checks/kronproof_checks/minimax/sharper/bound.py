"""Our sharper bound: from the class to the risk, for general and for sparse Gaussian coefficients.

The estimator must tell each member from its neighbours, whose patterns differ from its own in one
sign. The affinity of their laws says how badly that must go.
"""

from kronproof import use
from kronproof_checks.minimax import channel
from kronproof_checks.minimax.setting import ATOMS, ROWS, TWO_ROWS, at, beside, paper, renamed
from kronproof_checks.minimax.sharper import affinity, corners, cube
from kronproof_checks.minimax.sharper.cube import LABEL, NEIGHBOUR
from kronproof_checks.minimax.sharper.geometry import RADIUS2
from kronproof_checks.minimax.sparse.supports import MODEL, SETTING
from kronproof_checks.minimax.theorem1 import SPARSE

ROOM = [TWO_ROWS, "u <= P", f"{RADIUS2} < r^2"]
V_GENERAL = "freedom*sigma^2/(N*Sigma_x)"
V_SPARSE = "freedom*P*sigma^2/(N*s*sigma_a^2)"
V_GAUSSIAN = "freedom*P*sigma^4/(2*N*s^2*sigma_a^4)"
CLOSE, INSIDE = cube.each_edge(cube.CLOSE), [*channel.INSIDE, channel.UNIT_COLUMNS]


def bound(V: str) -> str:
    return f"u*(1 - u/P)*exp(-u/({V}))"


def conclude(name: str, V: str, model: affinity.Model) -> None:
    """The sharpened result, in this model of the coefficients."""
    label, overlap = f"{name}.sharpened", f"exp(-{model.rate}*wide2)"
    general = model.section.section(label, vars=cube.TYPES, case=cube.CASE)
    general.claim(
        ".overlaps",
        f"affinity(Ds[l]*X + W, {NEIGHBOUR}*X + W)^2 >= {overlap}",
        for_all=cube.EDGES,
        given=[*model.facts, cube.FLIPS[0], CLOSE],
        uses=[use(".overlap", D_l="Ds[l]", D_rival=NEIGHBOUR, q="wide2")],
    )
    general.claim(
        ".general",
        f"q >= axes*c^2*{overlap}",
        given=[*cube.CUBE, *model.facts, CLOSE, *channel.ACHIEVES],
        uses=[".overlaps", use(f"{LABEL}.assouad", {"Ys[l]": "Ds[l]*X + W"}, overlap=overlap)],
        note="For any class with such axes, and any estimator whose mean error is at most q on it.",
    )
    paper.claim(
        f"{label}.any_cube",
        f"target >= axes*c^2*{renamed(overlap, MODEL)}",
        given=[*cube.CUBE, CLOSE, *INSIDE, "risk < target", *model.setting],
        uses=[*model.cited, "19.class", at(f"{label}.general", MODEL, q="target")],
        vars=cube.TYPES | channel.ANY_CLASS | {"Q": f"matrix({ROWS}, {ATOMS}, (i, 1, axes))"},
        case={**channel.of_the_class.options["case"], **channel.named_case(general, MODEL)}
        | {"r": 3, "target": 5, "Fs": [[[[1]]], [[[-1]]]]},
    )
    our_cube = use(f"{label}.any_cube", corners.NAMES | {"Fs[l, k]": corners.FACTOR})
    corners.built.claim(
        f"{label}.above_risk",
        f"target >= {bound(V)}",
        given=[*ROOM, "risk < target", *model.setting],
        uses=[".shares", ".cube", ".inside", ".dimension", our_cube],
        case={"N sigma Sigma_x sigma_a s gaussian target": 1, "risk": 0},
    )
    uses = [use(f"{LABEL}.freedom"), use(f"{label}.above_risk", target=f"(risk + {bound(V)})/2")]
    paper.sharpen(name, f"risk >= {bound(V)}", given=[*ROOM, *model.setting], uses=uses)


conclude("theorem1", V_GENERAL, affinity.GENERAL)
uses = [use(LABEL), use(f"{LABEL}.freedom"), *beside("26.norm")]
paper.sharpen("corollary1", f"risk >= {bound(V_SPARSE)}", given=[*ROOM, *SPARSE], uses=uses)
conclude("theorem2", V_GAUSSIAN, affinity.SPARSE)
paper.sharpen(
    "theorem3",
    f"risk >= {bound(V_GAUSSIAN)}",
    given=[*ROOM, *SETTING],
    uses=["theorem2.sharpened"],
    note="Theorem 2's proof needs only that each atom is in the same share of the supports.",
)
