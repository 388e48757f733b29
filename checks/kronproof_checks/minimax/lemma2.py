"""Lemma 2, (30) to (32). Its proof is in `packing`."""

from kronproof import chain, use
from kronproof_checks.minimax.channel import CLASS_CASE, at_the_class
from kronproof_checks.minimax.setting import RANGE_30, RATE_77, TOLD_X, TWO_ROWS, paper

INSIDE = "radius2 < r^2"
LOWER_31, UPPER_31 = "closest2 >= 2*P/r^2*(1 - t)*epsilon", "distance2 <= 4*K*P/r^2*epsilon"
BOUND_32 = "information <= 2*N*K*P*Sigma_x/(r^2*sigma^2)*epsilon"

paper.definition("30", "ε′ < r² min{1, r²/(2Kp)}.")
paper.claim(
    "lemma2.inside",
    INSIDE,
    given=[TWO_ROWS, RANGE_30],
    uses=["lemma2.inside.class", "90.same", "90", "99.j"],
)
chain_102 = [f"102{line}" for line in (".1", "", ".m", ".n", ".o", ".p", ".9", ".10")]
paper.claim(
    "31.lower",
    LOWER_31,
    given=[*RATE_77, TWO_ROWS, RANGE_30],
    uses=[
        *("76.repaired.met", "31.lower.class", "81.enough", "90.same", "90"),
        *(use(label, logical=False) for label in ["76", *chain_102]),
    ],
)
paper.claim(
    "31.upper",
    UPPER_31,
    given=[TWO_ROWS, RANGE_30],
    uses=["31.upper.class", "90.same", "90"],
)

paper.claim(
    "32.distance",
    "information <= N*Sigma_x*distance2/(2*sigma^2)",
    given=[TOLD_X],
    uses=[
        *("15.model", "15.covariance", "20.drawn", "104.side", "86.indexed"),
        at_the_class("106.general", q="distance2", D_rival="members[1]"),
    ],
    case=CLASS_CASE,
    provenance="ours",
)
paper.claim(
    "32",
    chain("information")
    .le("N*Sigma_x*distance2/(2*sigma^2)", uses=["32.distance"])
    .le("2*N*K*P*Sigma_x/(r^2*sigma^2)*epsilon", "u", uses=["31.upper"]),
    given=[TWO_ROWS, RANGE_30, TOLD_X],
)

paper.claim(
    "lemma2.order",
    "2*P/r^2*(1 - t)*epsilon <= 4*K*P/r^2*epsilon2",
    given=["t < 1", RANGE_30, "0 < epsilon2 < r^2*Min(1, r^2/(2*K*P))"],
    vars={"epsilon2": "real"},
    note="One set is to meet (31) at every ε′: at one from below, and at another from above.",
    provenance="reconstructed",
)
BOUNDS = f"{INSIDE} and {LOWER_31} and {UPPER_31} and {BOUND_32}"
SETTING, COUNTS = [*RATE_77, TWO_ROWS, RANGE_30, TOLD_X], "bits >= 0"
paper.claim(
    "lemma2",
    f"L == 2^floor(bits) and {BOUNDS}",
    given=[*SETTING, COUNTS],
    uses=[
        *("lemma2.size", "lemma2.inside", "31.lower", "31.upper", "32"),
        use("lemma2.order", logical=False),
    ],
    headline="Lemma 2",
    note="The lemma takes for granted that its L is a count, and so at least 1.",
)

# Errata and repairs.
paper.erratum(
    "lemma2.order",
    "The set is named before t, c₁ and ε′, and depends on them. The proof builds one for each "
    "choice, which is all that the theorems need.",
    witness={"K": 2, "p": [2, 2], "r": 4, "t": "0.5", "epsilon": 8, "epsilon2": "0.5"},
    at_scale={"K": 2, "p": [16, 16], "r": 4, "t": "0.5", "epsilon": "1/8", "epsilon2": "1/128"},
    repair="2*P/r^2*(1 - t)*epsilon <= 4*K*P/r^2*epsilon",
)
paper.repair("lemma2", f"L >= 2^bits and {BOUNDS}", given=SETTING)
paper.definition(
    "81.repaired.subset",
    "A class that takes only as many of the tuples as Lemma 2 counts.",
    states="L == 2^floor(bits)",
    given=[COUNTS],
    example={"L": "floor(2^Max(0, floor(bits)))"},
)
paper.claim(
    "lemma2.repaired.subset",
    paper["lemma2"].source,
    given=[*SETTING, COUNTS],
    uses=[
        *("81.repaired.subset", "81.repaired.room", "90.same", "90"),
        *("lemma2.inside", "31.lower.built", "31.upper", "32"),
    ],
)
