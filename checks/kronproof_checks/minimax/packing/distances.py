"""The proof of Lemma 2: the distance between two members, (100) to (103).

The members differ in the first K1 modes, and agree in the rest.
"""

from kronproof import chain, use
from kronproof_checks.minimax.packing import radius
from kronproof_checks.minimax.packing.directions import AS_CONSTRUCTED, CASE, LENGTHS
from kronproof_checks.minimax.packing.radius import AT_MOST, binomial_sum, ones, part, weight, where
from kronproof_checks.minimax.setting import beside, each_mode, paper
from kronproof_checks.minimax.sums import by_size

claim = paper.section(vars={"K1": "integer"}, case=CASE).claim

HEAD, TAIL = "(k, 1, K1)", "(k, K1 + 1, K)"
FACTOR, FACTOR2 = "eta*D0[k] + nu*D1[k]", "eta*D0[k] + nu*D2[k]"
DISTANCE2 = f"norm({radius.D_L} - Kron({FACTOR2}, (k, 1, K)))^2"
TWO_MEMBERS = [AT_MOST, *radius.ONE_MEMBER[1:], LENGTHS[1], each_mode("inner(D0[k], D2[k]) == 0")]
OVERLAP = "inner(D1[k], D2[k])"
DISTINCT = ["t < 1", "1 <= K1 <= K", f"All(Abs({OVERLAP}) <= p[k]*t*length2, {HEAD})"]  # by (76)

SCALE = f"Product(p[k], {HEAD})/r^(2*K1/K)"
claim(
    "100",
    chain(f"norm(Kron(D1[k], {HEAD}) - Kron(D2[k], {HEAD}))^2")
    .eq(f"2*({SCALE} - Product({OVERLAP}, {HEAD}))")
    .ge(
        f"2*({SCALE} - Product(p[k]*t*length2, {HEAD}))",
        uses=by_size(OVERLAP, "p[k]*t*length2", "K1"),
    )
    .eq(f"2*(1 - t^K1)*{SCALE}", "k")
    .ge(f"2*(1 - t)*{SCALE}"),
    given=[*LENGTHS, *DISTINCT],
    uses=[*AS_CONSTRUCTED, *beside("76")],
    note="The set ℐ_i is renumbered as 1, …, K1.",
)

claim("101", "norm(Kron(D1[k], (k, 1, K))) == Product(norm(D1[k]), (k, 1, K))")
BLOCKS = {f"{x}{prime}": f"matrix({x}_rows, {x}_columns)" for x in "WXYZ" for prime in ("", "2")}
BLOCKS |= {f"{x}_{side}": "integer" for x in "WXYZ" for side in ("rows", "columns")}
paper.claim(
    "101.permuted",
    "norm(kron(W, X, Y, Z)) == norm(kron(W, Y, X, Z))",
    vars=BLOCKS,
    note="Every permutation is a series of swaps of neighbours.",
)
paper.claim(
    "101.differences",
    "norm(kron(W, X, Y, Z) - kron(W2, X2, Y2, Z2))"
    " == norm(kron(W, Y, X, Z) - kron(W2, Y2, X2, Z2))",
    vars=BLOCKS,
    note="Putting the distinct modes first needs this, for a difference of two products.",
    provenance="ours",
)

FIRST, SECOND = f"Kron({FACTOR}, {HEAD})", f"Kron({FACTOR2}, {HEAD})"
COMMON = f"Kron({FACTOR}, {TAIL})"
AGREEING, NONZERO = f"Product(p[k], {TAIL})", "(i, 1, 2^K1 - 1)"
PARTS_APART = f"Kron({part('D1')}, {HEAD}) - Kron({part('D2')}, {HEAD})"
BEFORE_M = f"{AGREEING}*norm(Sum({weight('K1')}*({PARTS_APART}), {NONZERO}))^2"
# ‖⊗D_(k,1,l_k) − ⊗D_(k,1,l′_k)‖² over the k with i_k = 1, expanded as in (85).
APART = " + ".join(where(1, f"norm({D}[k])^2", "K1") for D in ("D1", "D2"))
APART += f" - 2*{where(1, OVERLAP, 'K1')}"
TERM_M = f"{weight('K1', 2)}*{where(0, 'norm(D0[k])^2', 'K1')}*({APART})"
LEAST_APART = f"2/r^(2*{ones('K1')}/K)*{where(1, 'p[k]', 'K1')}*(1 - t)"
TERM_N = f"{weight('K1', 2)}*{where(0, 'p[k]', 'K1')}*({LEAST_APART})"
LINE_M, LINE_N = f"Sum({TERM_M}, {NONZERO})", f"{AGREEING}*Sum({TERM_N}, {NONZERO})"

claim(
    "102.1",
    f"Kron(D1[k], (k, 1, K)) == kron(Kron(D1[k], {HEAD}), Kron(D1[k], {TAIL}))",
    given=["1 <= K1 <= K"],
    uses=beside("101.differences"),
    note="The first line splits each member in this way. Here D1[k] is a whole factor.",
)
MEMBERS = [*TWO_MEMBERS, *DISTINCT]
claim(
    "102",
    chain(f"norm(kron({FIRST}, {COMMON}) - kron({SECOND}, {COMMON}))^2")
    .eq(f"norm(kron({FIRST} - {SECOND}, {COMMON}))^2", "l")
    .eq(f"norm({FIRST} - {SECOND})^2*Product(norm({FACTOR})^2, {TAIL})", "3")
    .eq(BEFORE_M, "4"),
    given=MEMBERS,
    uses=AS_CONSTRUCTED,
)
claim("102.m", f"{BEFORE_M} == {LINE_M}", given=MEMBERS)
claim("102.n", f"{LINE_M} >= {LINE_N}", given=MEMBERS, uses=beside("100"))

NUMBERS = [radius.BELOW, "t < 1", "1 <= K1 <= K"]
SUMMED = "2*P*(1 - t)*(1 - (1 - epsilon/r^2)^K1)"
claim("102.o", f"{LINE_N} == 2*P*(1 - t)*{binomial_sum('K1')}", given=NUMBERS)
claim("102.p", f"2*P*(1 - t)*{binomial_sum('K1')} == {SUMMED}", given=NUMBERS)
claim("102.9", f"{SUMMED} >= 2*P*(1 - t)*(epsilon/r^2)", given=NUMBERS)
claim("102.10", "2*P*(1 - t)*(1 - (1 - epsilon/r^2)) == 2*P/r^2*(1 - t)*epsilon")

ONE, OTHER = (f"Kron({part(D)}, (k, 1, K))" for D in ("D1", "D2"))


def weighted(term: str) -> str:
    return f"Sum({weight(power=2)}*{term}, (i, 1, 2^K - 1))"


BY_SIZES = "4*" + weighted(f"{where(0, 'p[k]')}*{where(1, 'p[k]*length2')}")
claim(
    "103",
    chain(DISTANCE2)
    .eq(weighted(f"norm({ONE} - {OTHER})^2"))
    .le(weighted(f"(norm({ONE}) + norm({OTHER}))^2"), "q")
    .eq("4*" + weighted(f"norm({ONE})^2"))
    .eq("4*" + weighted(f"{where(0, 'norm(D0[k])^2')}*{where(1, 'norm(D1[k])^2')}"))
    .eq(BY_SIZES),
    given=TWO_MEMBERS,
    uses=AS_CONSTRUCTED,
)
claim("103.r", f"{BY_SIZES} == 4*P*{binomial_sum()}", given=[AT_MOST])
claim("103.s", f"4*P*{binomial_sum()} <= 4*K*P/r^2*epsilon", given=[AT_MOST], uses=["98"])

# Errata and repairs.
TWO_MODES = {"K": 2, "K1": 1, "m": [3, 2], "p": [1, 2], "r": 4, "t": "0.25", "epsilon": "5.76"} | {
    "D0": [[[1], [0], [0]], [[1, 1], [0, 0]]],
    "D1": [[[0], ["0.5"], [0]], [[0, 0], ["0.5", "0.5"]]],
    "D2": [[[0], [0], ["0.5"]], [[0, 0], ["0.5", "0.5"]]],
}
paper.erratum(
    "102.m",
    "Line (m) drops the factor ∏p_k of the modes in which the members agree.",
    kind="typo",
    witness=TWO_MODES,
    repair=f"{BEFORE_M} == {AGREEING}*{LINE_M}",
)
CHOSEN = "If(chosen[k] == 1, {}, 1)"
paper.erratum(
    "102.n",
    "This is the same slip: line (n) rightly has the factor ∏p_k that line (m) dropped.",
    kind="typo",
    witness=TWO_MODES,
    repair=f"Product({CHOSEN.format('a[k]')}, {HEAD}) <= t",
    given=["t < 1", "1 <= c <= K1", "chosen[c] == 1", f"All(Abs(a[k]) <= t, {HEAD})"],
    uses=[
        *by_size(CHOSEN.format("a[k]"), CHOSEN.format("t"), "K1"),
        use("products.factor", {"f[k]": CHOSEN.format("t")}, K="K1"),
    ],
    vars={"K1 c": "integer", "a": "real[1..K1]", "chosen": "integer[1..K1]"},
    note="With the factor restored, (n) is (100) for the modes with i_k = 1, term by term. This "
    "is all that (100) needs there, where a[k] is the cosine between two directions.",
)
