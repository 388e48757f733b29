"""Lemma 2, (30) to (32). Its proof is in `packing`."""

from kronproof import chain
from kronproof_checks.minimax import channel
from kronproof_checks.minimax.setting import RANGE_30, RATE_77, TOLD_X, TWO_ROWS, at, beside, paper

INSIDE = "radius2 < r^2"
LOWER_31, UPPER_31 = "closest2 >= 2*P/r^2*(1 - t)*epsilon", "distance2 <= 4*K*P/r^2*epsilon"
BOUND_32 = "information <= 2*N*K*P*Sigma_x/(r^2*sigma^2)*epsilon"

paper.definition("30", "ε′ < r² min{1, r²/(2Kp)}.")
in_range = paper.section(given=[TWO_ROWS, RANGE_30])
BY_90 = ["90.same", "90"]
in_range.claim("lemma2.inside", INSIDE, uses=["lemma2.inside.class", *BY_90, "99.j"])
LINES_102 = [f"102{line}" for line in (".1", "", ".m", ".n", ".o", ".p", ".9", ".10")]
in_range.claim(
    "31.lower",
    LOWER_31,
    given=RATE_77,
    uses=["76.repaired.met", "31.lower.class", "81.enough", *BY_90, *beside("76", *LINES_102)],
)
in_range.claim("31.upper", UPPER_31, uses=["31.upper.class", *BY_90])

MODEL = ["15.model", "15.covariance", "20.drawn", "104.side"]
channel.of_the_class.claim(
    "32.distance",
    "information <= N*Sigma_x*distance2/(2*sigma^2)",
    given=[TOLD_X],
    uses=[
        *MODEL,
        "86.indexed",
        at("106.general", channel.NAMES, q="distance2", D_rival="members[1]"),
    ],
)
in_range.claim(
    "32",
    chain("information")
    .le("N*Sigma_x*distance2/(2*sigma^2)", uses=["32.distance"])
    .le("2*N*K*P*Sigma_x/(r^2*sigma^2)*epsilon", "u", uses=["31.upper"]),
    given=[TOLD_X],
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
    uses=["lemma2.size", "lemma2.inside", "31.lower", "31.upper", "32", *beside("lemma2.order")],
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
        *("81.repaired.subset", "81.repaired.room", *BY_90),
        *("lemma2.inside", "31.lower.built", "31.upper", "32"),
    ],
)
