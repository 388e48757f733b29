"""The proof of Lemma 2: how many generating matrices there are, (70) to (77) and (81)."""

from functools import partial

from sympy import Symbol

from kronproof import chain, use
from kronproof_checks.minimax import setting
from kronproof_checks.minimax.counting import has_signs
from kronproof_checks.minimax.lemma1 import all_apart, fair_signs
from kronproof_checks.minimax.setting import EACH_MODE, RATE_77, TWO_ROWS, beside, each_mode, paper
from kronproof_checks.minimax.sums import by_size

paper.declare(Symbol("L_k", integer=True, positive=True))
paper.let("mode_bits", "c1*(m_k - 1)*p_k - log2(2*K)/2")
paper.let("entry", "1/(r^(1/K)*sqrt(m_k - 1))")
paper.let("rate", "r^(4/K)*(m_k - 1)*beta^2/(4*p_k)")
MODE_BITS = "(c1*(m[k] - 1)*p[k] - log2(2*K)/2)"  # the same, in mode k

# g[l, i] is entry i of one mode's generating matrix l, drawn at random.
ENTRIES = "(m_k - 1)*p_k"
DRAWN = f"random real[1..L_k, 1..{ENTRIES}]"
LEMMA1_AT = {"alpha": "entry", "entries": ENTRIES, "count": "L_k", "a": "g"}
FAIR = ["m_k >= 2", *fair_signs("g", "L_k", ENTRIES, "entry")]
FAILURE = f"Prob(not {all_apart('g', 'L_k', ENTRIES)})"
CASE = {"K r L_k": 1, "m_k": 2, "t": "0.99", "c1": "0.17"}
THREE_SIGNS = {"p_k": 3, "beta": "2.97", "g": [[f"Draw(Rademacher(), {n})" for n in (1, 2, 3)]]}
at_random = paper.section(vars={"g": DRAWN}, case=CASE | THREE_SIGNS).claim

paper.definition("70", "L_k = 2^⌊c₁(m_k − 1)p_k − ½ log₂ 2K⌋.")
paper.claim(
    "70.count",
    "2^floor(mode_bits) >= 1",
    given=[*RATE_77, "m_k >= 2"],
    provenance="ours",
    note="The paper does not state this. L_k must count a set.",
)
paper.definition("71", "A generating matrix has (m_k − 1) × p_k entries ±1/(r^(1/K) √(m_k − 1)).")
paper.claim("71.column", "(m_k - 1)*entry^2 == 1/r^(2/K)")
at_random(
    "72",
    chain(FAILURE)
    .le("2*L_k^2*exp(-beta^2/(4*entry^4*((m_k - 1)*p_k)))", uses=[use("lemma1", LEMMA1_AT)])
    .eq("2*L_k^2*exp(-rate)"),
    given=FAIR,
)
paper.definition("73", "The aim: |⟨G_(k,l), G_(k,l′)⟩| ≤ β in every mode.")
paper.claim("74", "2*K*L_k^2*exp(-rate) == exp(-rate + 2*log(sqrt(2*K)*L_k))")
paper.claim(
    "74.union",
    "Sum(chance[k], (k, 1, K)) < 1",
    given=[each_mode("K*chance[k] < 1")],
    vars={"chance": "real[1..K]"},
    note="K times each mode's chance of failure is below 1, so their union bound is.",
)
paper.claim(
    "75",
    chain("2*K*L_k^2*exp(-rate)")
    .eq("exp(-rate + 2*log(sqrt(2*K)*L_k))", uses=["74"])
    .eq("exp(2*log(L_k) + log(2) + log(K) - rate)")
    .lt(1),
    given=["log2(L_k) < rate/(2*log(2)) - 1/2 - log2(K)/2"],
)
paper.definition("77", "c₁ < t²/(8 log 2).")
CHOSEN = [*RATE_77, "m_k >= 2", "beta == p_k*t/r^(2/K)"]
paper.claim(
    "77.enough",
    "log2(L_k) < rate/(2*log(2)) - 1/2 - log2(K)/2",
    given=[*CHOSEN, "L_k == 2^floor(mode_bits)"],
)
UNSAID = beside("74.union", "70.count", "71.column")
at_random(
    "76",
    chain(f"K*{FAILURE}").le("2*K*L_k^2*exp(-rate)", uses=["72"]).lt(1, uses=["75", "77.enough"]),
    given=[*CHOSEN, "L_k == 2^floor(mode_bits)", *FAIR[1:]],
    uses=UNSAID,
    note="So some draw meets (76) in every mode.",
)

FLOORS = f"Product(2^floor({MODE_BITS}), (k, 1, K))"
paper.definition(
    "81",
    "L = ∏L_k.",
    states=f"L == {FLOORS}",
    given=[each_mode(f"floor({MODE_BITS}) >= 0")],
    example={"L": f"Product(floor(2^Max(0, floor({MODE_BITS}))), (k, 1, K))"},
    note="L counts the class, so this defines it only where each L_k is a count.",
)
paper.claim("81.product", f"{FLOORS} == 2^floor(bits)", given=[*RATE_77, TWO_ROWS])
counts = use("70.count", m_k="m[k]", p_k="p[k]", for_all=EACH_MODE)
paper.claim(
    "lemma2.size",
    "L == 2^floor(bits)",
    given=[*RATE_77, TWO_ROWS],
    uses=["81", "81.product", counts, *beside("76")],
)

# Errata and repairs: each L_k is rounded up.
paper.erratum(
    "70.count",
    "For a small factor L_k is a fraction, which counts no set. Rounding the power up serves.",
    witness={"K": 2, "t": "0.5", "c1": "0.04", "m_k": 2, "p_k": 2},
    at_scale={"K": 2, "t": "0.25", "c1": "0.008", "m_k": 8, "p_k": 16},
    repair="ceiling(2^mode_bits) >= 1",
)
paper.erratum(
    "71.column",
    "The construction needs m_k ≥ 2, which neither Lemma 2 nor the theorems assume.",
    witness={"m_k": 1, "K": 2, "r": 1},
    given=["m_k >= 2"],
)
paper.sharpen(
    "72", f"{FAILURE} <= L_k*(L_k - 1)*exp(-2*rate)", uses=[use("lemma1.sharpened", LEMMA1_AT)]
)
ROUNDED_UP = "L_k == ceiling(2^mode_bits)"
CASE |= {"p_k": 1, "beta": "0.99", "g draw": [["Draw(Rademacher(), 1)"]], "best": [[1]]}
repaired = paper.section("76.repaired", case=CASE)
repaired.claim(
    ".small",
    chain("K*L_k*(L_k - 1)*exp(-2*rate)")
    .le("2*K*(2^mode_bits)^2*exp(-2*rate)")
    .eq("exp(2*log(2)*c1*(m_k - 1)*p_k - t^2*(m_k - 1)*p_k/2)")
    .lt(1),
    given=[*CHOSEN, ROUNDED_UP],
)
paper.repair(
    "76",
    f"K*{FAILURE} < 1",
    given=[*CHOSEN, ROUNDED_UP, *FAIR[1:]],
    uses=["72.sharpened", "76.repaired.small", *UNSAID],
    case=CASE,
)

# The probabilistic method. Row l of a matrix holds the entries of generating matrix l.
BETA = "p_k*t*length2"
SIGNS = f"matrix(L_k, {ENTRIES})"
of_a_mode = partial(paper.opaque, free_of=[*setting.UNRELATED, "target", "beta"])
of_a_mode("draw", "generating matrices with independent fair signs", type=f"random {SIGNS}")
of_a_mode("best", "generating matrices that meet (76), if any do", type=SIGNS)
paper.cited(
    "76.repaired.draw",
    setting.INDEPENDENT_VARIABLES,
    states=" and ".join(fair_signs("draw", "L_k", ENTRIES, "entry")),
    given=["m_k >= 2"],
)


def meets_76(A: str) -> str:
    return all_apart(A, "L_k", ENTRIES).replace("beta", BETA)


def fails(A: str) -> str:
    return f"If({meets_76(A)}, 0, 1)"


choice = {"score": f"Lambda({fails('y')}, (y, {SIGNS}))", "minimiser": "best", "contender": "draw"}
least = use("counting.minimum", choice, count="L_k", entries=ENTRIES, alpha="entry")
BEST_SIGNS = has_signs("best", "L_k", ENTRIES, "entry")
repaired.claim(
    ".least",
    f"{BEST_SIGNS} and {fails('best')} <= {fails('draw')}",
    given=["m_k >= 2"],
    uses=[".draw", least],
)
repaired.claim(".signs", BEST_SIGNS, given=["m_k >= 2"], uses=[".least"])
counted = repaired.section(given=[*RATE_77, "m_k >= 2", ROUNDED_UP])
chance = use("76.repaired", {"g[l, i]": "draw[l, i]"}, beta=BETA)
counted.claim(".outcome", f"{fails('best')} < 1", uses=[".draw", ".least", chance])
counted.claim(".exists", meets_76("best"), uses=[".outcome"])

COUNT = f"ceiling(2^{MODE_BITS})"
CEILINGS = f"Product({COUNT}, (k, 1, K))"
paper.definition(
    "81.repaired",
    "L = ∏L_k, with each L_k rounded up.",
    states=f"L == {CEILINGS}",
    example={"L": CEILINGS},
)
paper.erratum(
    "81.product",
    "The class has 2 to a sum of floors as its size, and Lemma 2 states 2 to the floor of the sum.",
    witness={"K": 2, "t": "0.5", "c1": "0.04", "m p": [9, 9]},
    repair=f"{CEILINGS} >= 2^bits",
    uses=by_size(f"2^{MODE_BITS}", COUNT),
)
paper.repair("lemma2.size", "L >= 2^bits", uses=["81", "81.product", *beside("76")])
enough = setting.ours.section(given=[*RATE_77, TWO_ROWS])
enough.claim("81.repaired.room", f"2^floor(bits) <= {CEILINGS}", uses=["81.product"])
enough.claim(
    "81.enough",
    f"L <= {CEILINGS}",
    uses=["lemma2.size", "81.repaired.room"],
    note="No two members have the same tuple.",
)
paper.repair("81.enough", uses=["81"])
