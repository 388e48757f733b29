"""Ours: the class itself, as (69) to (88) build it, meets the bounds of Lemma 2.

Member l has the tuple choice[l, k]. Row n of chosen_signs[k] lists generating matrix n of mode k.
"""

from kronproof import Use, use
from kronproof.formulas.minimax_symbols import K, m, p
from kronproof_checks.minimax import channel, counting, extremes, setting
from kronproof_checks.minimax.packing import directions as mode
from kronproof_checks.minimax.packing.generators import CEILINGS, COUNT, meets_76
from kronproof_checks.minimax.packing.pairs import LOWER, UPPER
from kronproof_checks.minimax.packing.radius import AT_MOST, BELOW
from kronproof_checks.minimax.setting import TWO_ROWS, each_mode, ours, paper, quantity, renamed
from kronproof_checks.minimax.sums import termwise

SIZES = {"m_k": "m[k]", "p_k": "p[k]", "L_k": "counts[k]"}
MODE_K = SIZES | {"A": "reference[k]", "V[j]": "unitary[k, j]", "best": "chosen_signs[k]"}


def in_each_mode(label: str, **values: str) -> Use:
    """A step on one mode, at each mode of the class."""
    return setting.at(label, MODE_K | values, for_all=setting.EACH_MODE)


def everywhere(condition: str) -> str:
    return each_mode(f"All({condition}, (j, 1, p[k]))")


def direction(D: str, G: str) -> str:
    """(78)."""
    return everywhere(f"column({D}, j) == unitary[k, j]*vstack(0, column({G}, j))")


counts = quantity("counts", "the L_k", shape=(K,), integer=True, positive=True)
ours.definition("70.counts", "L_k, rounded up.", states=each_mode(f"counts[k] == {COUNT}"))
FRAMES = "matrix(m[k], m[k], (k, 1, K), (j, 1, p[k]))"
quantity("unitary", "the U_(k,j)", *setting.CLASS, type=FRAMES)
UNTURNED = {"unitary[k, j]": "I(m[k])"}
paper.definition(
    "69",
    "U_(k,j) is a unitary matrix whose first column is d_(k,0),j.",
    states=f"{everywhere('orthonormal(unitary[k, j])')} and "
    + everywhere("column(reference[k], j) == unitary[k, j]*basis(m[k], 1)"),
    uses=["69.unitary", "69.exists"],
    example=UNTURNED | {"reference[k]": "basis(m[k], 1)*ones(p[k]).T"},
)
paper.opaque(
    "chosen_signs",
    "those of each mode",
    type="matrix(counts[k], (m[k] - 1)*p[k], (k, 1, K))",
    instance_of="best",
    at=lambda k: {"m_k": m[k], "p_k": p[k], "L_k": counts[k]},
)
quantity("choice", "the tuple (l_1, …, l_K) of each member", type="integer[1..L, 1..K]")
quantity("generators", "its G_(k,l_k)", type="matrix(m[k] - 1, p[k], (l, 1, L), (k, 1, K))")
quantity("directions", "its D_(k,1,l_k)", type="matrix(m[k], p[k], (l, 1, L), (k, 1, K))")
G, B, H, B2 = (f"{name}[{x}, k]" for x in "ln" for name in ("generators", "directions"))
A_MEMBER, CHOICE = "1 <= l <= L", each_mode("1 <= choice[l, k] <= counts[k]")
LISTED = f"{G}[i, j] == chosen_signs[k][choice[l, k], (j - 1)*(m[k] - 1) + i]"
ours.definition(
    "86.members",
    "Each member has the generating matrices of its tuple, and their directions (78).",
    states=f"{everywhere(f'All({LISTED}, (i, 1, m[k] - 1))')} and {direction(B, G)}",
    given=[TWO_ROWS, A_MEMBER, CHOICE],
    example={"choice[l, k]": 1},
)
FACTOR = f"eta*reference[k] + nu*{B}"
paper.definition(
    "88",
    "D_(k,l_k) = η D_(k,0) + ν D_(k,1,l_k).",
    states=each_mode(f"factors[l, k] == {FACTOR}"),
    given=[AT_MOST, A_MEMBER],
    example={"factors[l, k]": "If(r > 0 and epsilon < r^2, eta, 0)*reference[k]"},
)

# A class of one member, in one mode.
MEMBER = [["12/13"] * 2, ["5/13"] * 2]
CASE = mode.CASE | {"L l n": 1, "counts": [1], "choice": [[1]], "chosen_signs": mode.CASE["G1"]}
CASE |= {"reference": CASE["D0"], "generators": [CASE["G1"]], "directions": [CASE["D1"]]}
CASE |= {"unitary": [[[[1, 0], [0, 1]]] * 2], "members": [MEMBER], "factors": [[MEMBER]]}
of_the_class = ours.section(case=CASE | {"radius2": "4/13", "closest2": 8, "distance2": 0})
built = of_the_class.section(given=[TWO_ROWS])
one = built.section(given=[A_MEMBER])

# One member, l.
tuples = use("counting.tuples", {"options[k]": "counts[k]"}, tuples="choice", count="L")
of_the_class.claim("80.choice", CHOICE, given=[A_MEMBER], uses=[tuples])
ROW = {"listed": "chosen_signs[k]", "n": "choice[l, k]", "G": G}
one.claim(
    "71.members",
    everywhere(f"All((m[k] - 1)*{G}[i, j]^2 == length2, (i, 1, m[k] - 1))"),
    uses=[
        "80.choice",
        "86.members",
        in_each_mode("76.repaired.signs"),
        in_each_mode("71.signs", **ROW),
    ],
)
BUILT = ["69", "80.choice", "86.members", "71.members"]
LENGTHS = ["norm(reference[k])^2 == p[k]", f"norm({B})^2 == p[k]*length2"]
one.claim(
    "lemma2.member",
    " and ".join(map(each_mode, [*LENGTHS, f"inner(reference[k], {B}) == 0"])),
    uses=[*BUILT, in_each_mode("82.factor", G=G, B=B, ell="length2")],
)
factor = in_each_mode("93.factor", G=G, B=B, ell="length2", a="eta", b="nu")
one.claim(
    "lemma2.columns",
    each_mode(f"unit_columns({FACTOR})"),
    given=[AT_MOST],
    uses=[*BUILT, "91", factor, *setting.beside("93")],
)
PRODUCT = f"members[l] == Kron({FACTOR}, (k, 1, K))"
of_the_class.claim("87.member", PRODUCT, given=[AT_MOST, A_MEMBER], uses=["87", "88"])
ONE = {"D0": "reference", "D1[k]": B}


def within(reach: str, suffix: str = "") -> None:
    """The radius of the class, from this form of (99)."""
    label = f"lemma2.inside.member{suffix}"
    one.claim(
        label,
        f"{channel.named(extremes.REACH2)} <= {reach}",
        given=[BELOW],
        uses=["87.member", "88", "lemma2.member", "lemma2.columns", use(f"99.1{suffix}", ONE)],
    )
    uses = [use(label, for_all=("l", 1, "L")), *extremes.bounded("radius2", reach)]
    built.claim(f"lemma2.inside.class{suffix}", f"radius2 <= {reach}", given=[BELOW], uses=uses)


within("epsilon*(2*K*P/r^2)")


# Two members, l and n.
def both(*labels: str) -> list[str | Use]:
    return [*labels, *(use(label, l="n") for label in labels)]


two, PAIRS = one.section(given=["1 <= n <= L"]), [("n", 1, "L"), ("l", 1, "L")]
BOTH, APART2 = ONE | {"D2[k]": B2}, "norm(members[l] - members[n])^2"
FACTORED = both("87.member", "lemma2.member")
built.claim(
    "31.upper.pairs",
    f"{APART2} <= {UPPER}",
    for_all=PAIRS,
    given=[AT_MOST],
    uses=[*FACTORED, use("31.upper.pair", BOTH)],
)
widest = ["31.upper.pairs", *extremes.bounded("distance2", UPPER)]
built.claim("31.upper.class", f"distance2 <= {UPPER}", given=[AT_MOST], uses=widest)

# Their tuples differ in some mode, and there their directions are incoherent, by (76) and (84).
ENOUGH = f"L <= {CEILINGS}"
of_the_class.claim(
    "80.all",
    renamed(counting.DISTINCT, {"tuples": "choice", "count": "L"}),
    given=[ENOUGH],
    uses=["70.counts", termwise("counts[k]", "Product ==", COUNT, setting.EACH_MODE), tuples],
)
two.claim("80.distinct", f"l == n or {counting.differ('choice')}", given=[ENOUGH], uses=["80.all"])
MET = each_mode(renamed(meets_76("chosen_signs[k]"), SIZES))
in_modes = in_each_mode("76.repaired.exists")
built.claim("76.repaired.met", MET, given=setting.RATE_77, uses=["70.counts", in_modes])
BETA, LISTS = "p[k]*t*length2", both("80.choice", "86.members")
INCOHERENT = each_mode(f"choice[l, k] == choice[n, k] or Abs(inner({G}, {H})) < {BETA}")
listed = in_each_mode("76.listed", **ROW, n2="choice[n, k]", H=H, beta=BETA)
two.claim("76.repaired.modes", INCOHERENT, given=[MET], uses=[*LISTS, listed])
two.claim(
    "84.members",
    each_mode(f"inner({B}, {B2}) == inner({G}, {H})"),
    uses=["69", *LISTS, in_each_mode("84", G=G, B=B, H=H, B2=B2)],
)

# So they are far apart.
TUPLES = {"G1[k]": G, "G2[k]": H, "first[k]": "choice[l, k]", "second[k]": "choice[n, k]"}
FAR, SPREAD = f"l == n or {APART2} >= {LOWER}", ["t < 1", AT_MOST, ENOUGH]
two.claim(
    "31.lower.members",
    FAR,
    given=[*SPREAD, INCOHERENT],
    uses=[*FACTORED, "80.distinct", "84.members", use("31.lower.pair", BOTH | TUPLES)],
)
each_pair = ["76.repaired.modes", "31.lower.members"]
built.claim("31.lower.pairs", FAR, for_all=PAIRS, given=[*SPREAD, MET], uses=each_pair)
CLOSEST, nearest = f"closest2 >= {LOWER}", ["31.lower.pairs", *extremes.bounded("closest2", LOWER)]
built.claim("31.lower.class", CLOSEST, given=[*SPREAD, MET], uses=nearest)
BY_76 = ["76.repaired.met", "31.lower.class"]
built.claim("31.lower.built", CLOSEST, given=[*setting.RATE_77, AT_MOST, ENOUGH], uses=BY_76)
