"""Theorem 1 and Corollary 1: (27), (28) and (35) to (37), with Remark 2.

In (35) and (36), t is Lemma 2's constant. The proof calls it t′, and the theorem's t is 1 − t′.
"""

from kronproof import Use, chain, use
from kronproof_checks.minimax.setting import RANGE_30, RATE_77, TOLD_X, TWO_ROWS, beside, paper

paper.declare({"level t_lemma first second third": "real"})

BOUND_27 = "risk >= t/4*Min(P, r^2/(2*K), sigma^2/(4*N*K*Sigma_x)*(bits - 2))"
BOUND_37 = "risk >= t/4*Min(P, r^2/(2*K), sigma^2*P/(4*N*K*s*sigma_a^2)*(bits - 2))"
CONSTANTS = ["t < 1", "c1 < (1 - t)/(8*log(2))", TWO_ROWS]
SPARSE = ["s <= P", "Sigma_x == s*sigma_a^2/P"]  # by (26)


def matched(error: str) -> str:
    """ε′ is chosen so that the separation (31) is 8 times this error."""
    return f"2*(1 - t)*P/r^2*epsilon == 8*{error}"


def solved_for(error: str, told: str = "1") -> dict[str, str]:
    """Lemma 2's t and ε′, in terms of the theorem's t and the error, and the side information."""
    return {"t": "1 - t", "epsilon": f"4*r^2*{error}/(t*P)", "told": told}


# The outline.
paper.claim(
    "28.range",
    RANGE_30,
    given=["t < 1", "target < (1 - t)*P/4*Min(r^2, r^4/(2*K*P))", matched("target")],
    note="The ε′ that gives the separation (28) must meet (30).",
)
paper.claim(
    "28",
    "sqrt(closest2) >= 2*sqrt(2*target)",
    given=[*RATE_77, TWO_ROWS, RANGE_30, matched("target")],
    uses=["31.lower", *beside("28.range")],
)
paper.claim(
    "28.error",
    "D_hat == D_l",
    given=["norm(D_hat - D_l) < sqrt(2*target)"],
    note="The outline bounds P(D̂ ≠ D_l) by P(‖D̂ − D_l‖ ≥ √(2ε)).",
    provenance="reconstructed",
)
paper.claim(
    "remark2",
    "1 - target/(gamma*sqrt(target)/2)^2 > 0",
    given=["gamma > 0"],
    vars={"gamma": "real"},
    note="At a separation γ√ε, this is the chance of success that Markov's inequality gives.",
    provenance="reconstructed",
)

# The proof.
CEILING = "t/4*Min(P, r^2/(2*K))"
paper.claim(
    "theorem1.constants", "c1 < t_lemma^2/(8*log(2))", given=["t == 1 - t_lemma", *CONSTANTS[:2]]
)
paper.claim(
    "theorem1.scale",
    "0 < 4*r^2*level/(t*P) < r^2*Min(1, r^2/(2*K*P))",
    given=["t < 1", f"0 <= level <= {CEILING}"],
    provenance="ours",
    note="The paper does not state this. The ε′ that it chooses for an error must meet (30).",
)
AT_THE_RISK = [*RATE_77, TWO_ROWS, RANGE_30, matched("risk")]
SLOPE = "16*N*K*P*Sigma_x/(2*(1 - t)*P/r^2*r^2*sigma^2)"
paper.claim(
    "35",
    chain("log2(L)/2 - 1")
    .le("information/log(2)", uses=[use("lemma3", target="risk"), "31.lower"])
    .le(f"{SLOPE}*risk", uses=["32"]),
    given=[*AT_THE_RISK, TOLD_X],
)
FROM_SAMPLES = "sigma^2/(16*N*K*Sigma_x)*(bits - 2)"
paper.claim(
    "36",
    f"risk >= (1 - t)*{FROM_SAMPLES}",
    given=[*AT_THE_RISK, TOLD_X],
    uses=["35", "lemma2.size"],
)
AT_LEMMA_2 = use("theorem1.constants", t_lemma="1 - t")


def by_36(error: str) -> list[Use]:
    return [AT_LEMMA_2, use("theorem1.scale", level=error), use("36", solved_for(error))]


def by_cases(first: str, third: str) -> Use:
    return use("27.cases", level="risk", first=first, second="r^2/(2*K)", third=third)


paper.claim(
    "27.small_risk",
    f"risk >= t*{FROM_SAMPLES}",
    given=[*CONSTANTS, f"risk < {CEILING}"],
    uses=by_36("risk"),
    note="(36) with the theorem's t. A larger risk is above the first two terms of (27).",
)
paper.claim(
    "27.cases",
    "level >= t/4*Min(first, second, third)",
    given=["level >= t/4*Min(first, second) or level >= t/4*third"],
    provenance="ours",
)
THIRD = "sigma^2/(4*N*K*Sigma_x)*(bits - 2)"
paper.claim("27", BOUND_27, given=CONSTANTS, uses=["27.small_risk", by_cases("P", THIRD)])
paper.claim("theorem1", BOUND_27, given=CONSTANTS, uses=["27"], headline="Theorem 1")

THIRD_37 = "sigma^2*P/(4*N*K*s*sigma_a^2)*(bits - 2)"
paper.claim("37.third", f"{THIRD} == {THIRD_37}", given=SPARSE, uses=beside("26.norm"))
paper.claim("37", BOUND_37, given=[*CONSTANTS, *SPARSE], uses=["theorem1", "37.third"])
paper.claim(
    "corollary1", BOUND_37, given=[*CONSTANTS, *SPARSE], uses=["37"], headline="Corollary 1"
)

# Errata.
SMALL, LARGE = ({"K": 2, "p": [size, size], "r": 4, "t": "0.5"} for size in (2, 16))
paper.erratum(
    "28.range",
    "The outline's range for ε has an extra factor r²; the proof itself has the right one.",
    kind="typo",
    witness=SMALL | {"target": 1, "epsilon": 32},
    at_scale=LARGE | {"target": 1, "epsilon": "0.5"},
    given=["t < 1", "target < (1 - t)*P/4*Min(1, r^2/(2*K*P))", matched("target")],
)
paper.erratum(
    "28.error",
    "The outline's error event is D̂ ≠ D_l, which is all but sure; l̂ ≠ l is meant.",
    kind="typo",
    witness={"M": 2, "width": 1, "D_hat": [["3/5"], ["4/5"]], "D_l": [[1], [0]], "target": 1},
    repair="norm(D_hat - D_l) < norm(D_hat - D_rival)",
    given=["norm(D_l - D_rival) >= 2*sqrt(2*target)", "norm(D_hat - D_l) < sqrt(2*target)"],
    uses=[use("21.correct", gamma=2)],
)
paper.erratum(
    "remark2",
    "The constant 2√2 can give way to any γ above 2, but for γ ≤ 2 the argument bounds nothing.",
    witness={"gamma": 1, "target": 1},
    given=["gamma > 2"],
)
CONSTANTS_REPAIRED = ["t < 1", "c1 < (1 - t)^2/(8*log(2))", TWO_ROWS]
paper.erratum(
    "theorem1.constants",
    "The theorem allows c₁ < (1 − t)/(8 log 2), and Lemma 2 only c₁ < (1 − t)²/(8 log 2).",
    witness={"t": "0.5", "t_lemma": "0.5", "c1": "0.09"},
    given=["t == 1 - t_lemma", *CONSTANTS_REPAIRED[:2]],
)
paper.erratum(
    "theorem1.scale",
    "The ε′ chosen for ε* misses the open range (30) at both ends: take an ε just above ε*.",
    witness=SMALL | {"level": "0.5"},
    at_scale=LARGE | {"level": "0.5"},
    given=["t < 1", f"0 < level < {CEILING}"],
)
EXAMPLE = {"K": 2, "m": [9, 9], "p": [9, 9], "t": "0.5", "c1": "0.04", "N": 1, "Sigma_x": 1}
EXAMPLE |= {"sigma": 1, "r": 9, "epsilon": "1/8", "risk": "1/64", "told": 1}
paper.erratum(
    "35.2",
    "Fano's inequality counts bits and the divergence (105) nats, so a factor log 2 is lost.",
    kind="gap",
    witness=EXAMPLE | {"information": "0.5"},
    repair=f"information <= {SLOPE}*risk",
)
paper.erratum(
    "36",
    "log₂ L is the floor of the bracket's first two terms, and (36) drops the floor.",
    kind="gap",
    witness=EXAMPLE | {"L": 8},
)

# The repaired proof works at an error `target` that is no less than the risk.
ABOVE_THE_RISK = [*RATE_77, TWO_ROWS, RANGE_30, matched("target"), "risk <= target"]
BY_LEMMA_3 = ["lemma3", "lemma2.inside", "31.lower"]
paper.repair(
    "35",
    chain("log(L)/2 - log(2)")
    .le("information", uses=BY_LEMMA_3)
    .le(f"{SLOPE}*target", uses=["32"]),
    given=[*ABOVE_THE_RISK, TOLD_X],
)
paper.claim(
    "36.repaired.size", "log(L) >= log(2)*bits", given=[*RATE_77, TWO_ROWS], uses=["lemma2.size"]
)
paper.repair(
    "36",
    f"target >= log(2)*(1 - t)*{FROM_SAMPLES}",
    given=[*ABOVE_THE_RISK, TOLD_X],
    uses=["35", "36.repaired.size"],
)
paper.claim(
    "27.repaired.above",
    f"target >= log(2)*t*{FROM_SAMPLES}",
    given=[*CONSTANTS_REPAIRED, "risk <= target", f"target < {CEILING}"],
    uses=by_36("target"),
)
HALFWAY = f"(risk + Min({CEILING}, log(2)*t*{FROM_SAMPLES}))/2"
paper.repair(
    "27.small_risk",
    f"risk >= log(2)*t*{FROM_SAMPLES}",
    given=[*CONSTANTS_REPAIRED, f"risk < {CEILING}"],
    uses=[use("27.repaired.above", target=HALFWAY)],
)
REPAIRED_27 = f"risk >= t/4*Min(P, r^2/(2*K), log(2)*{THIRD})"
REPAIRED_37 = f"risk >= t/4*Min(P, r^2/(2*K), log(2)*{THIRD_37})"
paper.repair(
    "27",
    REPAIRED_27,
    given=CONSTANTS_REPAIRED,
    uses=["27.small_risk", by_cases("P", f"log(2)*{THIRD}")],
)
paper.repair("theorem1", REPAIRED_27, given=CONSTANTS_REPAIRED)
paper.repair("37", REPAIRED_37, given=[*CONSTANTS_REPAIRED, *SPARSE])
paper.repair("corollary1", REPAIRED_37, given=[*CONSTANTS_REPAIRED, *SPARSE])
