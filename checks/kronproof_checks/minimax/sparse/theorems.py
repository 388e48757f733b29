"""Theorems 2 and 3: (40) and (44) to (46).

As for Theorem 1, t is the lemma's constant in (44) and (45). The proof calls it t′, so the t
that is printed there is 1 − t here. Both theorems take these steps, each with its own lemma.
"""

from kronproof import Use, chain, use
from kronproof_checks.minimax import theorem1
from kronproof_checks.minimax.setting import RIP, SPARSE_GAUSSIAN, paper
from kronproof_checks.minimax.sparse import lemmas
from kronproof_checks.minimax.sparse.information import SETTING
from kronproof_checks.minimax.theorem1 import CEILING, by_cases, matched, solved_for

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
    .le("information/log(2)", uses=[use("lemma3", {"target": "risk"}), "31.lower"])
    .le(f"36*{SLOPE}/(P*t/(4*r^2))*risk", uses=[use("44.c2", {"level": "risk"})]),
    given=AT_THE_RISK,
)
paper.claim(
    "45.size",
    "log2(L) >= bits",
    given=lemmas.CONSTANTS,
    uses=["lemma2.size"],
    provenance="ours",
    note="The paper does not state this. (45) needs it.",
)
FROM_SAMPLES = f"(1 - t)/4*({SCALE}*(bits - 2))"
paper.claim("45", f"risk >= {FROM_SAMPLES}", given=AT_THE_RISK, uses=["44", "45.size"])
paper.claim(
    "40.bracket",
    "K/2*log2(2*K) <= log2(2*K)/2",
    provenance="ours",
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
ONES = {"K": 2, "t": "0.5", "c1": "0.04", "N": 1, "s": 1, "sigma": 1, "sigma_a": 1}
paper.repair(
    "44.2",
    f"information <= {REPAIRED_44}",
    given=ABOVE_THE_RISK,
    uses=[use("44.c2", {"level": "target"})],
)
paper.repair(
    "44",
    f"log(L)/2 - log(2) <= {REPAIRED_44}",
    given=ABOVE_THE_RISK,
    uses=["34.repaired.class", "44.2"],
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
paper.claim("45.repaired.sign", f"{at_44['first']} > 0", given=["t < 1"])
paper.erratum(
    "45",
    "The factor ½ before log₂ L in (44) is lost: even with the right c₂, (44) gives 288 for 144. "
    "The repaired (44) is strong enough for 144.",
    kind="gap",
    witness=ONES
    | {"m": [11, 11], "p": [10, 10], "L": 64, "r": 100, "epsilon": "0.12", "risk": "0.00015"}
    | {"information": "1.5"},
)
paper.repair(
    "45",
    chain("target")
    .ge(
        f"(bits - 2)/(36*({at_44['first']}))",
        uses=["44", "45.size", "45.repaired.sign", use("45.repaired.solve", at_44)],
    )
    .eq(FROM_SAMPLES),
    given=ABOVE_THE_RISK,
    uses=[],
)
paper.erratum(
    "40.bracket",
    "(40) and (46) subtract ½ log₂ 2K, and their proof, (45), subtracts (K/2) log₂ 2K. Both are "
    "true as printed for m_k ≥ 2, by the sharpened bound.",
    kind="typo",
    witness={"K": 2},
    repair="K/2*log2(2*K) >= log2(2*K)/2",
)


def conclude(
    number: int, label: str, bound: str, first: str, reach: str, *lemma: str | Use
) -> None:
    """A theorem whose minimum starts with `first`, from (45) on the range of ε′ of its lemma."""
    name, third = f"theorem{number}", f"{SCALE}*(bits - 2)"
    ceiling, with_K = (
        f"t/4*Min({first}, r^2/(2*K))",
        f"risk >= t/4*Min({first}, r^2/(2*K), {third})",
    )
    constants = use("theorem1.constants", {"t_lemma": "1 - t"})

    paper.claim(
        f"{name}.range",
        f"risk >= {FROM_SAMPLES}",
        given=[*lemmas.CONSTANTS, f"epsilon <= {reach}", matched("risk"), RIP, *SETTING],
        uses=["45", *lemma],
    )
    paper.claim(
        f"{label}.room",
        f"level <= {CEILING} and 4*r^2*level/(t*P) < {reach}",
        given=[f"level < {ceiling}"],
        provenance="ours",
    )
    paper.claim(
        f"{label}.small",
        f"risk >= t/4*({third})",
        given=[*CONSTANTS, f"risk < {ceiling}"],
        uses=[
            *(use(step, {"level": "risk"}) for step in (f"{label}.room", "theorem1.scale")),
            *(constants, use(f"{name}.range", solved_for("risk", "2"))),
        ],
    )
    paper.claim(
        f"{label}.from45", with_K, given=CONSTANTS, uses=[f"{label}.small", by_cases(first, third)]
    )
    paper.claim(label, bound, given=CONSTANTS, uses=[f"{label}.from45", "40.bracket"])
    paper.claim(name, bound, given=CONSTANTS, uses=[label], headline=f"Theorem {number}")

    paper.repair(
        f"{name}.range",
        f"target >= {FROM_SAMPLES}",
        given=[
            *lemmas.CONSTANTS,
            f"epsilon < {reach}",
            matched("target"),
            "risk <= target",
            *SETTING,
        ],
    )
    paper.claim(
        f"{label}.repaired.above",
        f"target >= t/4*({third})",
        given=[*CONSTANTS_REPAIRED, "risk <= target", f"target < {ceiling}"],
        uses=[
            *(constants, use(f"{label}.room", {"level": "target"})),
            use(f"{name}.range", solved_for("target", "2")),
        ],
    )
    halfway = f"(risk + Min({ceiling}, t/4*({third})))/2"
    paper.repair(
        f"{label}.small",
        given=[*CONSTANTS_REPAIRED, f"risk < {ceiling}"],
        uses=[use(f"{label}.repaired.above", {"target": halfway})],
    )
    paper.repair(f"{label}.from45", given=CONSTANTS_REPAIRED)
    paper.repair(label, with_K, given=CONSTANTS_REPAIRED, uses=[f"{label}.from45"])
    paper.repair(name, with_K, given=CONSTANTS_REPAIRED)


conclude(2, "40", BOUND_40, "P/s", lemmas.REACH_41, "41", "43", use("lemma4.size", logical=False))
conclude(3, "46", BOUND_46, "P", lemmas.REACH_47, "47", "49", use("theorem3.rip", logical=False))
