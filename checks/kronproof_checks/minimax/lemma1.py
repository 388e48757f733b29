"""Lemma 1 and its proof: random sign matrices are nearly orthogonal, (29) and (65) to (68).

There are `count` matrices, the lemma's L, and each has `entries` entries, its mp. As in (65),
a[l, i] is entry i of vec(A_l).
"""

from functools import partial

from sympy import symbols

from kronproof import chain, use
from kronproof_checks.minimax.setting import paper, throughout

paper.declare(*symbols("alpha beta", positive=True))
paper.declare(*symbols("count entries", integer=True, positive=True))
TYPES = {"a": "random real[1..count, 1..entries]", "z": "random real[1..entries]"}
TYPES |= {"size": "random real[1..count, 1..count]", "q": "real"}
COINS = [[f"Draw(Rademacher(), {n})"] for n in (1, 2)]
CASE = {"count": 2, "entries": 1, "alpha": 1, "beta": 1, "l": 2, "j": 1, "a": COINS}
CASE |= {"z": COINS[0], "size": [[0, 0], [0, 0]], "q": 1}
claim = partial(paper.claim, vars=TYPES, case=CASE)
ours = partial(claim, provenance="ours")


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
PAIR = ["1 <= j < l <= count", *SIGNS]
PAIR_TAIL, SOME_CLOSE = f"Prob({size()} >= beta)", f"Prob(not {all_apart()})"

paper.claim(
    "65",
    "Abs(inner(A, B)) == Abs(inner(vec(A), vec(B)))",
    vars=dict.fromkeys("AB", "matrix(m_k, p_k)"),
)
paper.claim(
    "66",
    "Abs(Abs(rest + a*b) - Abs(rest - a*b)) <= 2*alpha^2",
    given=["Abs(a) == alpha", "Abs(b) == alpha"],
    vars=dict.fromkeys(("a", "b", "rest"), "real"),
    note="One entry a changes sign; b is its partner, and `rest` sums the other products.",
)
paper.claim(
    "66.attained",
    "Abs(entries*alpha^2) - Abs((entries - 2)*alpha^2) == 2*alpha^2",
    given=["entries >= 2"],
    note="The supremum is met where the two matrices are equal.",
)
claim(
    "67.centred",
    f"Mean({size()}) == 0",
    given=PAIR,
    provenance="ours",
    note="The paper does not state this. McDiarmid's inequality bounds the distance of f from its "
    "mean, so (67) needs it.",
)

# Ours: Hoeffding's inequality for the inner product itself.
HOEFFDING = "2*exp(-beta^2/(2*alpha^4*entries))"
MCDIARMID = "2*exp(-2*beta^2/Sum((2*alpha^2)^2, (i, 1, 2*entries)))"
TERMS = ["independent(z[i], (i, 1, entries))", "All(Mean(z[i]) == 0, (i, 1, entries))"]
BOUNDED = "All(-alpha^2 <= z[i] <= alpha^2, (i, 1, entries))"
ours("67.bounded", BOUNDED.replace("z[i]", "a[l, i]*a[j, i]"), given=PAIR)
ours(
    "67.hoeffding",
    f"Prob(Abs(Sum(z[i], (i, 1, entries))) >= beta) <= {HOEFFDING}",
    given=[*TERMS, BOUNDED],
)
ours(
    "67.pair",
    f"{PAIR_TAIL} <= {HOEFFDING}",
    given=PAIR,
    uses=["67.bounded", use("67.hoeffding", {"z[i]": "a[l, i]*a[j, i]"})],
)
PAIRS = ("j", 1, "l - 1"), ("l", 1, "count")
throughout(ours, "67.pairs", f"{PAIR_TAIL} <= {HOEFFDING}", PAIRS, use("67.pair"), *SIGNS)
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
    uses=["67.pairs", use("68.union", {"size[l, j]": size(), "q": HOEFFDING})],
)

ours("67.weaker", f"{HOEFFDING} <= {MCDIARMID}")

by_mcdiarmid = [use(label, logical=False) for label in ("66", "67.centred")]
claim(
    "67",
    chain(PAIR_TAIL)
    .le(MCDIARMID, uses=["67.pair", "67.weaker", *by_mcdiarmid])
    .eq("2*exp(-beta^2/(4*alpha^4*entries))"),
    given=PAIR,
)
BOUND_29 = f"{SOME_CLOSE} <= 2*count^2*exp(-beta^2/(4*alpha^4*entries))"
claim("68", BOUND_29, given=SIGNS, uses=["68.pairs", use("67", logical=False)])
claim("29", BOUND_29, given=SIGNS, uses=["68"])
claim("lemma1", BOUND_29, given=SIGNS, uses=["29"], headline="Lemma 1")

# Errata and repairs.
paper.erratum(
    "67.centred",
    "(65) should have no absolute value, so that f has the mean 0. McDiarmid's inequality then "
    "gives (67) as printed.",
    witness={name: CASE[name] for name in ("count", "entries", "alpha", "l", "j", "a")},
    repair=f"Mean{size().removeprefix('Abs')} == 0",
)
paper.sharpen(
    "lemma1",
    f"{SOME_CLOSE} <= count*(count - 1)*exp(-beta^2/(2*alpha^4*entries))",
    uses=["68.pairs"],
)
