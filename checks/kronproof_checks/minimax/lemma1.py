"""Lemma 1 and its proof: random sign matrices are nearly orthogonal, (29) and (65) to (68).

There are `count` matrices, the lemma's L, and each has `entries` entries, its mp. As in (65),
a[l, i] is entry i of vec(A_l).
"""

from sympy import symbols

from kronproof import chain, use
from kronproof_checks.minimax.setting import beside, paper

paper.declare(*symbols("alpha beta", positive=True))
paper.declare(*symbols("count entries", integer=True, positive=True))
CASE = {"count l": 2, "entries alpha j": 1, "a": [[f"Draw(Rademacher(), {n})"] for n in (1, 2)]}
drawn = paper.section(vars={"a": "random real[1..count, 1..entries]"}, case=CASE | {"beta": 1})


def fair_signs(a: str, count: str, entries: str, alpha: str) -> list[str]:
    """The entries are independent, and each is ±α with equal chances."""
    ranges = f"(i, 1, {entries})", f"(l, 1, {count})"
    each = (f"Abs({a}[l, i]) == {alpha}", f"integrable({a}[l, i])", f"Mean({a}[l, i]) == 0")
    return [
        "independent({}[l, i], {}, {})".format(a, *ranges),
        *("All(All({}, {}), {})".format(fact, *ranges) for fact in each),
    ]


def each_pair(condition: str, count: str = "count") -> str:
    """An inner product is symmetric, so j < l stands for the paper's l′ ≠ l."""
    return f"All(All({condition}, (j, 1, l - 1)), (l, 1, {count}))"


def size(a: str = "a", entries: str = "entries") -> str:
    """|⟨A_l, A_j⟩|."""
    return f"Abs(Sum({a}[l, i]*{a}[j, i], (i, 1, {entries})))"


def all_apart(a: str = "a", count: str = "count", entries: str = "entries") -> str:
    return each_pair(f"{size(a, entries)} < beta", count)


SIGNS = fair_signs("a", "count", "entries", "alpha")
a_pair = drawn.section(given=["1 <= j < l <= count", *SIGNS])
all_pairs = drawn.section(given=SIGNS)
PAIR_TAIL, SOME_CLOSE = f"Prob({size()} >= beta)", f"Prob(not {all_apart()})"

paper.claim(
    "65", "Abs(inner(A, B)) == Abs(inner(vec(A), vec(B)))", vars={"A B": "matrix(m_k, p_k)"}
)
paper.claim(
    "66",
    "Abs(Abs(rest + a*b) - Abs(rest - a*b)) <= 2*alpha^2",
    given=["Abs(a) == alpha", "Abs(b) == alpha"],
    vars={"a b rest": "real"},
    note="One entry a changes sign; b is its partner, and `rest` sums the other products.",
)
paper.claim(
    "66.attained",
    "Abs(entries*alpha^2) - Abs((entries - 2)*alpha^2) == 2*alpha^2",
    given=["entries >= 2"],
    note="The supremum is met where the two matrices are equal.",
)
a_pair.claim(
    "67.centred",
    f"Mean({size()}) == 0",
    provenance="ours",
    note="The paper does not state this. McDiarmid's inequality bounds the distance of f from its "
    "mean, so (67) needs it.",
)
MCDIARMID = "2*exp(-2*beta^2/Sum((2*alpha^2)^2, (i, 1, 2*entries)))"
a_pair.claim(
    "67",
    chain(PAIR_TAIL)
    .le(MCDIARMID, uses=["67.pair", "67.weaker", *beside("66", "67.centred")])
    .eq("2*exp(-beta^2/(4*alpha^4*entries))"),
)
BOUND_29 = f"{SOME_CLOSE} <= 2*count^2*exp(-beta^2/(4*alpha^4*entries))"
all_pairs.claim("68", BOUND_29, uses=["68.pairs", *beside("67")])
all_pairs.claim("29", BOUND_29, uses=["68"])
all_pairs.claim("lemma1", BOUND_29, uses=["29"], headline="Lemma 1")

# Ours: Hoeffding's inequality for the inner product itself, and the union over the pairs.
HOEFFDING = "2*exp(-beta^2/(2*alpha^4*entries))"
TYPES = {"z": "random real[1..entries]", "size": "random real[1..count, 1..count]", "q": "real"}
ours = drawn.section(vars=TYPES, provenance="ours").claim
ours("67.weaker", f"{HOEFFDING} <= {MCDIARMID}")
ours(
    "67.hoeffding",
    f"Prob(Abs(Sum(z[i], (i, 1, entries))) >= beta) <= {HOEFFDING}",
    given=[
        "independent(z[i], (i, 1, entries))",
        *(f"All({x}, (i, 1, entries))" for x in ("Mean(z[i]) == 0", "-alpha^2 <= z[i] <= alpha^2")),
    ],
)
TAIL, hoeffding = f"{PAIR_TAIL} <= {HOEFFDING}", use("67.hoeffding", {"z[i]": "a[l, i]*a[j, i]"})
a_pair.claim("67.pair", TAIL, uses=[hoeffding], provenance="ours")
ours(
    "67.pairs", TAIL, for_all=[("j", 1, "l - 1"), ("l", 1, "count")], given=SIGNS, uses=["67.pair"]
)
ours(
    "68.union",
    chain(f"Prob(not {each_pair('size[l, j] < beta')})")
    .le("Sum(Sum(Prob(size[l, j] >= beta), (j, 1, l - 1)), (l, 1, count))")
    .le("Sum(Sum(q, (j, 1, l - 1)), (l, 1, count))")
    .eq("count*(count - 1)/2*q"),
    given=[each_pair("Prob(size[l, j] >= beta) <= q")],
)
ours(
    "68.pairs",
    f"{SOME_CLOSE} <= count*(count - 1)/2*({HOEFFDING})",
    given=SIGNS,
    uses=["67.pairs", use("68.union", {"size[l, j]": size()}, q=HOEFFDING)],
)

# Errata and repairs.
paper.erratum(
    "67.centred",
    "(65) should have no absolute value, so that f has the mean 0. McDiarmid's inequality then "
    "gives (67) as printed.",
    witness=CASE,
    repair=f"Mean{size().removeprefix('Abs')} == 0",
)
paper.sharpen(
    "lemma1",
    f"{SOME_CLOSE} <= count*(count - 1)*exp(-beta^2/(2*alpha^4*entries))",
    uses=["68.pairs"],
)
