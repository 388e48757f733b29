"""Ours: tight forms of the lossy steps of Lemmas 2, 4 and 5, for the ledgers."""

from functools import partial

from kronproof import chain, use
from kronproof_checks.minimax import extremes
from kronproof_checks.minimax.channel import (
    D_0,
    DISTANCE2,
    at_the_class,
    each_member,
    each_pair,
    named,
)
from kronproof_checks.minimax.packing import generators, members
from kronproof_checks.minimax.packing.generators import BETA, ENTRIES, meets_76
from kronproof_checks.minimax.packing.radius import D_L
from kronproof_checks.minimax.setting import TOLD_X, TWO_ROWS, paper, throughout
from kronproof_checks.minimax.sparse import frobenius, information, memoryless
from kronproof_checks.minimax.sparse.frobenius import over_supports
from kronproof_checks.minimax.sparse.memoryless import TRACE, over_pairs
from kronproof_checks.minimax.sparse.supports import NAMES

# The radius. (96) rounds (1 − η^K)² up to 1 − η^(2K), which doubles it.
REACH = "2*P*(1 - eta^K)"
paper.sharpen(
    "99.1",
    f"norm({D_L} - Kron(D0[k], (k, 1, K)))^2 <= {REACH}",
    uses=["94", "96.1", "98.1", "98.2"],
)
paper.sharpen(
    "lemma2.inside.member",
    f"{named(extremes.REACH2)} <= {REACH}",
    uses=["87.member", "88", "lemma2.member", "lemma2.columns", use("99.1.sharpened", members.ONE)],
)
each = use("lemma2.inside.member.sharpened", for_all=members.EACH_MEMBER)
paper.sharpen(
    "lemma2.inside.class", f"radius2 <= {REACH}", uses=[each, *extremes.bounded("radius2", REACH)]
)

# The information, measured from the reference and not from the farthest member.
extremes.claim(
    "32.distance.sharpened.near",
    named(each_member(f"norm(Ds[l] - {D_0})^2 <= radius2")),
    given=["radius2 < r^2"],
    uses=["86.extremes", extremes.of_the_class("radius2", "bounds", "radius2")],
)
paper.sharpen(
    "32.distance",
    "information <= N*Sigma_x*radius2/(2*sigma^2)",
    given=[TOLD_X, "radius2 < r^2"],
    uses=[
        *("15.model", "15.covariance", "20.drawn", "104.side", "32.distance.sharpened.near"),
        at_the_class("106.general", q="radius2", D_rival=D_0),
    ],
)

# The same for sparse Gaussian coefficients: two members are, on average, within √2 radii.
LABEL, NEAR = "49.repaired.distance.sharpened", each_member("norm(Ds[l] - D_rival)^2 <= q")
SPREAD = "2*count*Sum(norm(Ds[l] - D_rival)^2, (l, 1, count))"
information.ours(
    f"{LABEL}.variance",
    chain(over_pairs(DISTANCE2))
    .eq(f"{SPREAD} - 2*norm(Sum(Ds[l] - D_rival, (l, 1, count)))^2")
    .le(SPREAD)
    .le("2*count^2*q"),
    given=[NEAR],
)
PER_DISTANCE, CLASS = f"{frobenius.SLOPE}*supports*share", information.CLASS[:-1]
each = use("49.repaired.mean", {"D_l": "Ds[i]", "D_rival": "Ds[j]", "q": DISTANCE2})
divergence = f"{over_supports(TRACE)} <= {PER_DISTANCE}*{DISTANCE2}"
throughout(information.ours, f"{LABEL}.pairs", divergence, memoryless.PAIRS, each, *CLASS)
A, B = "a[i, j, n]", "b[i, j, 1]"
information.of_terms(
    f"{LABEL}.exchange",
    chain(over_supports(over_pairs(A)))
    .eq(over_pairs(over_supports(A)))
    .le(f"c*{over_pairs(B)}")
    .le("c*q"),
    given=["c >= 0", each_pair(f"{over_supports(A)} <= c*{B}"), f"{over_pairs(B)} <= q"],
)
terms = {A: TRACE, "b[i, j, n]": DISTANCE2, "c": PER_DISTANCE, "q": "2*count^2*q"}
information.ours(
    f"{LABEL}.general",
    f"{memoryless.mean(TRACE)} <= 8*(sigma_a/sigma)^4*s*share*q",
    given=[*CLASS, NEAR],
    uses=[f"{LABEL}.variance", f"{LABEL}.pairs", use(f"{LABEL}.exchange", terms)],
)
paper.sharpen(
    "49.repaired.distance",
    "information <= 2*N*(sigma_a/sigma)^4*s^2/P*radius2",
    given=[*information.SETTING, "radius2 < r^2"],
    uses=[
        *("110.gaussian", "38.model", "86.indexed", "32.distance.sharpened.near"),
        at_the_class(f"{LABEL}.general", NAMES, q="radius2", share="s/P", D_rival=D_0),
    ],
)

# The size of the class.
SIZES = {"alpha": "entry", "entries": f"({ENTRIES})", "count": "L_k", "beta": f"({BETA})"}
DRAWN = SIZES | {"a[l, i]": "draw[l, i]"}
TAIL = "2*exp(-t^2*(m_k - 1)*p_k/2)"
MET, RATE = "76.repaired.met.sharpened", "c1 < t^2/(4*log(2))"
at_the_rate = partial(
    paper.claim,
    given=["m_k >= 2", RATE, "L_k == ceiling(2^mode_bits)"],
    case=generators.CASE | {"K": 2, "c1": "0.01"},
)
at_the_rate(
    f"{MET}.small",
    chain(f"L_k*(L_k - 1)/2*{TAIL}")
    .le(f"(2^mode_bits)^2*{TAIL}")
    .eq("exp((2*log(2)*c1 - t^2/2)*(m_k - 1)*p_k)/K")
    .lt(1),
)
at_the_rate(
    f"{MET}.chance",
    f"Prob(not {meets_76('draw')}) < 1",
    uses=["76.repaired.draw", f"{MET}.small", use("68.pairs", DRAWN)],
)
at_the_rate(
    f"{MET}.outcome",
    f"{generators.fails('best')} < 1",
    uses=["76.repaired.draw", "76.repaired.least", f"{MET}.chance"],
)
at_the_rate(f"{MET}.mode", meets_76("best"), uses=[f"{MET}.outcome"])
paper.sharpen(
    "76.repaired.met",
    given=[RATE, TWO_ROWS],
    uses=["70.counts", members.in_each_mode(f"{MET}.mode", **members.BEST)],
)
