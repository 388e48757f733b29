"""Lemmas 4 and 5: (41) to (43) and (47) to (49), with the end of their proofs, (118)."""

from kronproof import chain, use
from kronproof_checks.minimax import setting
from kronproof_checks.minimax.lemma2 import COUNTS, INSIDE, LOWER_31, UPPER_31
from kronproof_checks.minimax.packing import members
from kronproof_checks.minimax.packing.radius import AT_MOST
from kronproof_checks.minimax.setting import RANGE_30, RIP, TWO_ROWS, beside, each_mode, ours, paper
from kronproof_checks.minimax.sparse.information import BITS, SETTING

CONSTANTS = [*setting.RATE_77, TWO_ROWS]
DISTANCES = f"{LOWER_31} and {UPPER_31}"
UNIT = "3^(4*K)*(sigma_a/sigma)^4*N*s^2/r^2*epsilon"
PRINTED = f"{BITS} <= 36*{UNIT}"
REACH_41, REACH_47 = "r^2*Min(1/s, r^2/(2*K*P))", "r^2*Min(1, r^2/(2*K*P))"
RANGE_41, RANGE_47 = f"epsilon <= {REACH_41}", f"epsilon <= {REACH_47}"
one_set = use("lemma2.order", logical=False)  # both lemmas name the set first, as Lemma 2 does

# Lemma 4.
SIZE_4 = "L == 2^floor(c1*freedom - log2(2*K)/2)"
paper.claim("41", RANGE_30, given=[RANGE_41], note="The proof takes (41) to imply (30).")
paper.claim("lemma4.size", SIZE_4, given=CONSTANTS, uses=["lemma2.size"])
paper.claim("42", DISTANCES, given=[*CONSTANTS, RANGE_41], uses=["41", "31.lower", "31.upper"])
paper.claim(
    "118",
    chain("4*N*s/sigma^4*spread^2")
    .le("4*N*s/sigma^4*3^(4*K + 2)*(sigma_a^2*sqrt(s*epsilon/r^2))^2", "g")
    .eq(f"36*{UNIT}", "4"),
    given=["spread <= sigma_a^2*3^(2*K + 1)*sqrt(s*epsilon/r^2)"],
)
paper.claim("43", PRINTED, given=[RANGE_41, RIP, *SETTING], uses=["118.2", "116.class", "118"])
paper.claim(
    "lemma4",
    f"{SIZE_4} and {INSIDE} and {DISTANCES} and {PRINTED}",
    given=[*CONSTANTS, RANGE_41, RIP, *SETTING, "c1*freedom >= log2(2*K)/2"],
    uses=["lemma4.size", "41", "lemma2.inside", "42", "43", one_set],
    headline="Lemma 4",
    note="The lemma takes for granted that its L is a count, and so at least 1.",
)

# Lemma 5.
paper.claim("47", RANGE_30, given=[RANGE_47], note="The proof takes (47) to imply (30).")
paper.claim("48", DISTANCES, given=[*CONSTANTS, RANGE_47], uses=["47", "31.lower", "31.upper"])
ours.claim("lemma5.inside", INSIDE, given=[TWO_ROWS, RANGE_30], uses=["lemma2.inside"])
paper.claim("49", PRINTED, given=[RANGE_47, RIP, *SETTING], uses=["118.2", "122.class", "118"])
UNIT_FACTORS, UNIT_MEMBER = each_mode("unit_columns(factors[l, k])"), "unit_columns(members[l])"
IN_D = f"All({UNIT_FACTORS}, (l, 1, L)) and All({UNIT_MEMBER}, (l, 1, L))"
SETTING_5 = [*CONSTANTS, RANGE_47, RIP, *SETTING, COUNTS]
paper.claim(
    "lemma5",
    f"L == 2^floor(bits) and {IN_D} and {DISTANCES} and {PRINTED}",
    given=SETTING_5,
    uses=["lemma2.size", "47.closed", "lemma5.class", "48", "49", one_set],
    headline="Lemma 5",
    note="The lemma takes for granted that its L is a count, and so at least 1.",
)

# Ours: the class lies in 𝒟, up to equality in (47).
ours.claim("47.closed", AT_MOST, given=[RANGE_47])
UNIT_PRODUCT = "unit_columns(Kron(D0[k], (k, 1, K)))"
ours.claim("lemma5.product", UNIT_PRODUCT, given=[each_mode("unit_columns(D0[k])")])
members.one.claim("lemma5.factors", UNIT_FACTORS, given=[AT_MOST], uses=["88", "lemma2.columns"])
steps = {"lemma5.factors": {}, "87": {}, "lemma5.product": {"D0[k]": "factors[l, k]"}}
uses = [use(label, values, for_all=("l", 1, "L")) for label, values in steps.items()]
members.built.claim("lemma5.class", IN_D, given=[AT_MOST], uses=uses)

# Errata.
OPEN_41, OPEN_47 = f"epsilon < {REACH_41}", RANGE_30
paper.erratum(
    "41",
    "(41) allows equality and Lemma 2 does not; for s = 1 it does not give ε′ < r².",
    witness={"K": 2, "p": [2, 2], "s": 1, "r": 4, "epsilon": 16},
    at_scale={"K": 2, "p": [16, 16], "s": 5, "r": 4, "epsilon": "1/4"},
    given=[OPEN_41],
)
paper.erratum(
    "lemma4.size",
    "Lemma 4 subtracts ½ log₂ 2K in the exponent of L, and Lemma 2, which builds the class, "
    "subtracts (K/2) log₂ 2K. The proof of Theorem 2 quotes the lemma with K/2.",
    kind="typo",
    witness={"K": 2, "m": [9, 9], "p": [9, 9], "t": "0.5", "c1": "0.04", "L": 8},
    repair="L >= 2^bits",
)
paper.erratum(
    "47",
    "(47) allows equality, and Lemma 2 does not.",
    witness={"K": 2, "p": [16, 16], "r": 4, "epsilon": "1/4"},
    given=[OPEN_47],
)

# Repairs. Frobenius norms serve both lemmas. The paper's own route serves Lemma 4 too, once its
# slips are corrected.
REPAIRED = f"information <= 9*{UNIT}"
paper.claim("49.repaired.power", "4*K <= 9*3^(4*K)")
paper.repair(
    "49",
    chain("information")
    .le("N*(sigma_a/sigma)^4*s^2/P*distance2", uses=["49.repaired.distance", "lemma5.class"])
    .le("4*K*(sigma_a/sigma)^4*N*s^2/r^2*epsilon", uses=["31.upper.class"])
    .le(f"9*{UNIT}", uses=["49.repaired.power"]),
    given=[TWO_ROWS, RANGE_47, *SETTING],
    uses=["47.closed"],
)
mended = beside("116", "116.values", "118.2", "118")
paper.repair("43", REPAIRED, given=[TWO_ROWS, OPEN_41, *SETTING], uses=["41", "49", *mended])
paper.repair("42", given=[*CONSTANTS, OPEN_41])
paper.repair("48", given=[*CONSTANTS, OPEN_47])
paper.repair(
    "lemma4",
    f"L >= 2^bits and {INSIDE} and {DISTANCES} and {REPAIRED}",
    given=[*CONSTANTS, OPEN_41, *SETTING],
)
paper.repair(
    "lemma5",
    f"L >= 2^bits and {IN_D} and {DISTANCES} and {REPAIRED}",
    given=[*CONSTANTS, OPEN_47, *SETTING],
)
paper.claim(
    "lemma5.repaired.subset",
    paper["lemma5"].source,
    given=SETTING_5,
    uses=[
        *("81.repaired.subset", "81.repaired.room", "47.closed", "lemma5.class"),
        *("31.lower.built", "31.upper.class", "49"),
    ],
    note="The class serves up to equality in (47), as Lemma 5 does not ask for the neighbourhood.",
)
