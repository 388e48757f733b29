"""Ours: the class itself, as (69) to (88) build it, meets the bounds of Lemma 2.

Member l has the tuple choice[l, k]. Row n of chosen_signs[k] lists generating matrix n of mode k.
"""

from functools import partial

from sympy import Expr, Symbol

from kronproof import Use, use
from kronproof.formulas.minimax_symbols import K, m, p
from kronproof_checks.minimax import extremes
from kronproof_checks.minimax.channel import named
from kronproof_checks.minimax.counting import DISTINCT, differ
from kronproof_checks.minimax.packing import directions as mode
from kronproof_checks.minimax.packing.generators import CEILINGS, COUNT, meets_76
from kronproof_checks.minimax.packing.pairs import direction, everywhere, frame, signs
from kronproof_checks.minimax.packing.radius import AT_MOST, BELOW
from kronproof_checks.minimax.setting import (
    CLASS,
    RATE_77,
    TWO_ROWS,
    each_mode,
    paper,
    quantity,
    renamed,
    throughout,
)
from kronproof_checks.minimax.sums import factorwise

EACH_MODE, EACH_MEMBER = ("k", 1, "K"), ("l", 1, "L")


counts = quantity("counts", "the L_k", shape=(K,), integer=True, positive=True)
paper.definition(
    "70.counts", "L_k, rounded up.", states=each_mode(f"counts[k] == {COUNT}"), provenance="ours"
)


def in_mode(k: Symbol) -> dict[str, Expr]:
    return {"m_k": m[k], "p_k": p[k], "L_k": counts[k]}


quantity("unitary", "the U_(k,j)", *CLASS, type="matrix(m[k], m[k], (k, 1, K), (j, 1, p[k]))")
UNTURNED = {"unitary[k, j]": "I(m[k])"}
paper.definition(
    "69",
    "U_(k,j) is a unitary matrix whose first column is d_(k,0),j.",
    states=" and ".join(frame("unitary", "reference")),
    uses=["69.unitary", "69.exists"],
    example=UNTURNED | {"reference[k]": "basis(m[k], 1)*ones(p[k]).T"},
)

paper.opaque(
    "chosen_signs",
    "those of each mode",
    type="matrix(counts[k], (m[k] - 1)*p[k], (k, 1, K))",
    instance_of="best",
    at=in_mode,
)
quantity("choice", "the tuple (l_1, …, l_K) of each member", type="integer[1..L, 1..K]")
quantity("generators", "its G_(k,l_k)", type="matrix(m[k] - 1, p[k], (l, 1, L), (k, 1, K))")
quantity("directions", "its D_(k,1,l_k)", type="matrix(m[k], p[k], (l, 1, L), (k, 1, K))")
A_MEMBER, CHOICE = "1 <= l <= L", each_mode("1 <= choice[l, k] <= counts[k]")
LISTED = "generators[l, k][i, j] == chosen_signs[k][choice[l, k], (j - 1)*(m[k] - 1) + i]"
paper.definition(
    "86.members",
    "Each member has the generating matrices of its tuple, and their directions (78).",
    states=everywhere(f"All({LISTED}, (i, 1, m[k] - 1))")
    + f" and {direction('directions[l, k]', 'generators[l, k]', 'unitary')}",
    given=[TWO_ROWS, A_MEMBER, CHOICE],
    example={"choice[l, k]": 1},
    provenance="ours",
)
FACTOR = "eta*reference[k] + nu*directions[l, k]"
paper.definition(
    "88",
    "D_(k,l_k) = η D_(k,0) + ν D_(k,1,l_k).",
    states=each_mode(f"factors[l, k] == {FACTOR}"),
    given=[AT_MOST, A_MEMBER],
    example={"factors[l, k]": "If(r > 0 and epsilon < r^2, eta, 0)*reference[k]"},
)

# A class of one member, in one mode.
CASE = mode.SMALLEST | dict.fromkeys(("L", "l", "n"), 1)
CASE |= {"counts": [1], "choice": [[1]], "chosen_signs": [[[1, 1]]]}
CASE |= {"reference": CASE["D0"], "unitary": CASE["U"], "generators": [CASE["G1"]]}
CASE |= {"directions": [CASE["D1"]], "members": [[["12/13"] * 2, ["5/13"] * 2]]}
CASE |= {"factors": [CASE["members"]], "radius2": "4/13", "closest2": 8, "distance2": 0}
claim = partial(paper.claim, case=CASE, provenance="ours")

tuples = use("counting.tuples", {"tuples": "choice", "count": "L", "options[k]": "counts[k]"})
claim("80.choice", CHOICE, given=[A_MEMBER], uses=[tuples])
ENOUGH, TWO = f"L <= {CEILINGS}", [A_MEMBER, "1 <= n <= L"]
claim(
    "80.all",
    renamed(DISTINCT, {"tuples": "choice", "count": "L"}),
    given=[ENOUGH],
    uses=["70.counts", factorwise("counts[k]", COUNT, EACH_MODE), tuples],
)
claim("80.distinct", f"l == n or {differ('choice')}", given=[*TWO, ENOUGH], uses=["80.all"])


def in_each_mode(label: str, **more: str) -> Use:
    at = {"m_k": "m[k]", "p_k": "p[k]", "L_k": "counts[k]"}
    return use(label, at | more, for_all=EACH_MODE)


BEST = {"best": "chosen_signs[k]"}
ROW = {"listed": "chosen_signs[k]", "n": "choice[l, k]", "G": "generators[l, k]"}
claim(
    "71.members",
    signs("generators[l, k]", "length2"),
    given=[TWO_ROWS, A_MEMBER],
    uses=[
        *("80.choice", "86.members", in_each_mode("76.repaired.signs", **BEST)),
        in_each_mode("71.signs", **ROW),
    ],
)
ONE = {"D0": "reference", "D1[k]": "directions[l, k]"}
AT = ONE | {"U": "unitary", "G1[k]": "generators[l, k]"}
BUILT = ["69", "80.choice", "86.members", "71.members"]
LENGTHS = ["norm(reference[k])^2 == p[k]", "norm(directions[l, k])^2 == p[k]*length2"]
claim(
    "lemma2.member",
    " and ".join(map(each_mode, [*LENGTHS, "inner(reference[k], directions[l, k]) == 0"])),
    given=[TWO_ROWS, A_MEMBER],
    uses=[*BUILT, use("82.modes", AT | {"ell": "length2"}), use("83.modes", AT)],
)
claim(
    "lemma2.columns",
    each_mode(f"unit_columns({FACTOR})"),
    given=[TWO_ROWS, AT_MOST, A_MEMBER],
    uses=[
        *BUILT,
        *("91", use("93", logical=False)),
        use("93.modes", AT | {"ell": "length2", "kept[k]": "eta", "moved[k]": "nu"}),
    ],
)
claim(
    "87.member",
    f"members[l] == Kron({FACTOR}, (k, 1, K))",
    given=[AT_MOST, A_MEMBER],
    uses=["87", "88"],
)
REACH = "epsilon*(2*K*P/r^2)"
claim(
    "lemma2.inside.member",
    f"{named(extremes.REACH2)} <= {REACH}",
    given=[TWO_ROWS, BELOW, A_MEMBER],
    uses=["87.member", "88", "lemma2.member", "lemma2.columns", use("99.1", ONE)],
)
claim(
    "lemma2.inside.class",
    f"radius2 <= {REACH}",
    given=[TWO_ROWS, BELOW],
    uses=[use("lemma2.inside.member", for_all=EACH_MEMBER), *extremes.bounded("radius2", REACH)],
)


# Two members, l and n.
def both(*labels: str) -> list[str | Use]:
    return [*labels, *(use(label, {"l": "n"}) for label in labels)]


BOTH, APART2 = ONE | {"D2[k]": "directions[n, k]"}, "norm(members[l] - members[n])^2"
UPPER, LOWER = "4*K*P/r^2*epsilon", "2*P/r^2*(1 - t)*epsilon"
claim(
    "31.upper.members",
    f"{APART2} <= {UPPER}",
    given=[TWO_ROWS, AT_MOST, *TWO],
    uses=[*both("87.member", "lemma2.member"), use("31.upper.pair", BOTH)],
)
OF_A_MODE = {"m_k": "m[k]", "p_k": "p[k]", "L_k": "counts[k]"}
MET = each_mode(renamed(meets_76("chosen_signs[k]"), OF_A_MODE))
claim(
    "76.repaired.met",
    MET,
    given=[*RATE_77, TWO_ROWS],
    uses=["70.counts", in_each_mode("76.repaired.exists", **BEST)],
)
ALIKE, BETA = "choice[l, k] == choice[n, k]", "p[k]*t*length2"
INCOHERENT = each_mode(f"{ALIKE} or Abs(inner(generators[l, k], generators[n, k])) < {BETA}")
claim(
    "76.repaired.modes",
    INCOHERENT,
    given=[TWO_ROWS, MET, *TWO],
    uses=[
        *both("80.choice", "86.members"),
        in_each_mode("76.listed", **ROW, n2="choice[n, k]", H="generators[n, k]", beta=BETA),
    ],
)
PAIR = {x: AT[x] for x in ("D1[k]", "G1[k]")}
PAIR |= {"D2[k]": "directions[n, k]", "G2[k]": "generators[n, k]"}
claim(
    "84.members",
    each_mode(
        "inner(directions[l, k], directions[n, k]) == inner(generators[l, k], generators[n, k])"
    ),
    given=[TWO_ROWS, *TWO],
    uses=[
        *("69", *both("80.choice", "86.members")),
        use("84.modes", PAIR | {"U": "unitary"}),
    ],
)
claim(
    "31.lower.members",
    f"l == n or {APART2} >= {LOWER}",
    given=["t < 1", TWO_ROWS, AT_MOST, ENOUGH, *TWO, INCOHERENT],
    uses=[
        *(*both("87.member", "lemma2.member"), "80.distinct", "84.members"),
        use(
            "31.lower.pair", ONE | PAIR | {"first[k]": "choice[l, k]", "second[k]": "choice[n, k]"}
        ),
    ],
)
PAIRS = ("n", 1, "L"), EACH_MEMBER
upper, lower = use("31.upper.members"), use("31.lower.met")
throughout(claim, "31.upper.pairs", f"{APART2} <= {UPPER}", PAIRS, upper, TWO_ROWS, AT_MOST)
claim(
    "31.upper.class",
    f"distance2 <= {UPPER}",
    given=[TWO_ROWS, AT_MOST],
    uses=["31.upper.pairs", *extremes.bounded("distance2", UPPER)],
)
SPREAD = ["t < 1", TWO_ROWS, MET, AT_MOST, ENOUGH]
claim(
    "31.lower.met",
    f"l == n or {APART2} >= {LOWER}",
    given=[*SPREAD, *TWO],
    uses=["76.repaired.modes", "31.lower.members"],
)
throughout(claim, "31.lower.pairs", f"l == n or {APART2} >= {LOWER}", PAIRS, lower, *SPREAD)
claim(
    "31.lower.class",
    f"closest2 >= {LOWER}",
    given=SPREAD,
    uses=["31.lower.pairs", *extremes.bounded("closest2", LOWER)],
)
claim(
    "31.lower.built",
    f"closest2 >= {LOWER}",
    given=[*RATE_77, TWO_ROWS, AT_MOST, ENOUGH],
    uses=["76.repaired.met", "31.lower.class"],
)
