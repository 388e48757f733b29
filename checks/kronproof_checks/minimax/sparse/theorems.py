"""Theorems 2 and 3: (40) and (44) to (46).

As for Theorem 1, t is the lemma's constant in (44) and (45). The proof calls it t′, so the t
that is printed there is 1 − t here. Both theorems take these steps, each with its own lemma.
"""

from kronproof import Use, chain, use
from kronproof_checks.minimax import theorem1
from kronproof_checks.minimax.setting import RIP, SPARSE_GAUSSIAN, beside, ours, paper
from kronproof_checks.minimax.sparse import lemmas
from kronproof_checks.minimax.sparse.information import SETTING
from kronproof_checks.minimax.theorem1 import AT_LEMMA_2, by_cases, matched, solved_for

SCALE = "sigma^4*P/(36*3^(4*K)*N*s^2*sigma_a^4)"
BRACKET = "(c1*freedom - log2(2*K)/2 - 2)"
BOUND_40 = f"risk >= t/4*Min(P/s, r^2/(2*K), {SCALE}*{BRACKET})"
BOUND_46 = f"risk >= t/4*Min(P, r^2/(2*K), {SCALE}*{BRACKET})"
CONSTANTS = [*theorem1.CONSTANTS, "s <= P", SPARSE_GAUSSIAN, RIP]
CONSTANTS_REPAIRED = [*theorem1.CONSTANTS_REPAIRED, "s <= P", SPARSE_GAUSSIAN]

SLOPE = "3^(4*K)*(sigma_a/sigma)^4*N*s^2/r^2"
AT_THE_RISK = [*theorem1.AT_THE_RISK, lemmas.PRINTED]
paper.claim("44.c2", "epsilon == level/(P*t/(4*r^2))", given=["t < 1", matched("level")])
paper.claim(
    "44",
    chain("log2(L)/2 - 1")
    .le("information/log(2)", uses=[use("lemma3", target="risk"), "31.lower"])
    .le(f"36*{SLOPE}/(P*t/(4*r^2))*risk", uses=[use("44.c2", level="risk")]),
    given=AT_THE_RISK,
)
ours.claim(
    "45.size",
    "log2(L) >= bits",
    given=lemmas.CONSTANTS,
    uses=["lemma2.size"],
    note="The paper does not state this. (45) needs it.",
)
FROM_SAMPLES = f"(1 - t)/4*({SCALE}*(bits - 2))"
paper.claim("45", f"risk >= {FROM_SAMPLES}", given=AT_THE_RISK, uses=["44", "45.size"])
ours.claim(
    "40.bracket",
    "K/2*log2(2*K) <= log2(2*K)/2",
    note="The paper does not state this. (40) and (46) need it to follow from (45).",
)
paper.claim(
    "theorem3.rip",
    "rip(A, n, 1/2)",
    given=["1 <= n <= s", "rip(A, s, 1/2)"],
    vars={"A": "matrix(m_k, p_k)"},
    note="Theorem 3 asks each factor for RIP of order s, which gives the order s_k that it uses.",
)

# Errata and repairs.
paper.erratum(
    "44.c2",
    "c₂ should be pt/(4r²). It is printed with 1 − t, which is the lemma's t′.",
    kind="typo",
    witness={"K": 2, "p": [2, 2], "r": 1, "t": "0.75", "epsilon": 4, "level": 1},
    repair="epsilon == level/(P*(1 - t)/(4*r^2))",
)
ABOVE_THE_RISK = [*theorem1.ABOVE_THE_RISK, lemmas.REPAIRED]
REPAIRED_44 = f"9*({SLOPE}/(P*(1 - t)/(4*r^2)))*target"
ONES = {"K": 2, "t": "0.5", "c1": "0.04", "N s sigma sigma_a": 1}
paper.repair(
    "44.2",
    f"information <= {REPAIRED_44}",
    given=ABOVE_THE_RISK,
    uses=[use("44.c2", level="target")],
)
paper.repair(
    "44",
    f"log(L)/2 - log(2) <= {REPAIRED_44}",
    given=ABOVE_THE_RISK,
    uses=[*theorem1.BY_LEMMA_3, "44.2"],
)
paper.erratum(
    "45.size",
    "As in (36), the floor in the exponent of L is dropped.",
    kind="gap",
    witness={"K": 2, "m": [9, 9], "p": [9, 9], "t": "0.5", "c1": "0.04", "L": 8},
    uses=["36.repaired.size"],
)
paper.claim(
    "45.repaired.solve",
    "level >= (second - 2)/(36*first)",
    given=[
        "level > 0 and first > 0 and third > 0",
        "log(third)/2 - log(2) <= 9*first*level",
        "log2(third) >= second",
    ],
)
at_44 = {"level": "target", "first": f"{SLOPE}/(P*(1 - t)/(4*r^2))", "second": "bits", "third": "L"}
paper.erratum(
    "45",
    "The factor ½ before log₂ L in (44) is lost: even with the right c₂, (44) gives 288 for 144. "
    "The repaired (44) is strong enough for 144.",
    kind="gap",
    witness=ONES
    | {"m": [11, 11], "p": [10, 10], "L": 64, "r": 100, "epsilon": "0.12", "risk": "0.00015"}
    | {"information": "1.5"},
)
solved = use("45.repaired.solve", at_44)
BY_44 = chain("target").ge(f"(bits - 2)/(36*({at_44['first']}))", uses=["44", "45.size", solved])
paper.repair("45", BY_44.eq(FROM_SAMPLES), given=ABOVE_THE_RISK, uses=[])
paper.erratum(
    "40.bracket",
    "(40) and (46) subtract ½ log₂ 2K, and their proof, (45), subtracts (K/2) log₂ 2K. Both are "
    "true as printed for m_k ≥ 2, by the sharpened bound.",
    kind="typo",
    witness={"K": 2},
    repair="K/2*log2(2*K) >= log2(2*K)/2",
)


def conclude(name: str, label: str, bound: str, first: str, reach: str, *lemma: str | Use) -> None:
    """A theorem whose minimum starts with `first`, from (45) on the range of ε′ of its lemma."""
    third, ceiling = f"{SCALE}*(bits - 2)", f"t/4*Min({first}, r^2/(2*K))"
    with_K = f"risk >= t/4*Min({first}, r^2/(2*K), {third})"
    in_range, small, from_45 = f"{name}.range", f"{label}.small", f"{label}.from45"

    given = [*lemmas.CONSTANTS, f"epsilon <= {reach}", matched("risk"), RIP, *SETTING]
    paper.claim(in_range, f"risk >= {FROM_SAMPLES}", given=given, uses=["45", *lemma])
    claim = paper.section(given=CONSTANTS).claim
    uses = [AT_LEMMA_2, use("theorem1.scale", level="risk"), use(in_range, solved_for("risk", "2"))]
    claim(small, f"risk >= t/4*({third})", given=[f"risk < {ceiling}"], uses=uses)
    claim(from_45, with_K, uses=[small, by_cases(first, third)])
    claim(label, bound, uses=[from_45, "40.bracket"])
    claim(name, bound, uses=[label], headline=f"Theorem {name[-1]}")

    given = [*lemmas.CONSTANTS, f"epsilon < {reach}", matched("target"), "risk <= target", *SETTING]
    paper.repair(in_range, f"target >= {FROM_SAMPLES}", given=given)
    paper.claim(
        f"{label}.repaired.above",
        f"target >= t/4*({third})",
        given=[*CONSTANTS_REPAIRED, "risk <= target", f"target < {ceiling}"],
        uses=[AT_LEMMA_2, use(in_range, solved_for("target", "2"))],
    )
    halfway = use(f"{label}.repaired.above", target=f"(risk + Min({ceiling}, t/4*({third})))/2")
    paper.repair(small, given=[*CONSTANTS_REPAIRED, f"risk < {ceiling}"], uses=[halfway])
    paper.repair(from_45, given=CONSTANTS_REPAIRED)
    paper.repair(label, with_K, given=CONSTANTS_REPAIRED, uses=[from_45])
    paper.repair(name, with_K, given=CONSTANTS_REPAIRED)


conclude("theorem2", "40", BOUND_40, "P/s", lemmas.REACH_41, "41", "43", *beside("lemma4.size"))
conclude("theorem3", "46", BOUND_46, "P", lemmas.REACH_47, "47", "49", *beside("theorem3.rip"))
