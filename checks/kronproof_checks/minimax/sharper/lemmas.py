"""Ours: tight forms of the lossy steps of Lemmas 2, 4 and 5, for the ledgers."""

from kronproof import chain, use
from kronproof_checks.minimax import channel, extremes, lemma2
from kronproof_checks.minimax.channel import D_0, each_member
from kronproof_checks.minimax.packing import generators, members
from kronproof_checks.minimax.packing.generators import BETA, ENTRIES, meets_76
from kronproof_checks.minimax.packing.radius import D_L
from kronproof_checks.minimax.setting import TOLD_X, TWO_ROWS, at, paper
from kronproof_checks.minimax.sparse import information, supports

# The radius. (96) rounds (1 − η^K)² up to 1 − η^(2K), which doubles it.
REACH, APART2 = "2*P*(1 - eta^K)", f"norm({D_L} - Kron(D0[k], (k, 1, K)))^2"
paper.sharpen("99.1", f"{APART2} <= {REACH}", uses=["94", "96.1", "98.1", "98.2"])
members.within(REACH, ".sharpened")

# The information, measured from the reference and not from the farthest member.
NEAR = "32.distance.sharpened.near"
extremes.claim(
    NEAR,
    channel.named(each_member(f"norm(Ds[l] - {D_0})^2 <= radius2")),
    given=["radius2 < r^2"],
    uses=["86.extremes", extremes.of_the_class("radius2", "bounds", "radius2")],
)
paper.sharpen(
    "32.distance",
    "information <= N*Sigma_x*radius2/(2*sigma^2)",
    given=[TOLD_X, "radius2 < r^2"],
    uses=[*lemma2.MODEL, NEAR, at("106.general", channel.NAMES, q="radius2", D_rival=D_0)],
)

# The same for sparse Gaussian coefficients: two members are, on average, within √2 radii.
VARIANCE = "49.repaired.distance.sharpened.variance"
SPREAD = "2*count*Sum(norm(Ds[l] - D_rival)^2, (l, 1, count))"
information.ours(
    VARIANCE,
    chain(information.DISTANCES)
    .eq(f"{SPREAD} - 2*norm(Sum(Ds[l] - D_rival, (l, 1, count)))^2")
    .le(SPREAD)
    .le("count^2*(2*q)"),
    given=[each_member("norm(Ds[l] - D_rival)^2 <= q")],
)
variance = at(VARIANCE, supports.NAMES, q="radius2", D_rival=D_0)
general = at("49.repaired.general", supports.NAMES, q="2*radius2")
paper.sharpen(
    "49.repaired.distance",
    "information <= 2*N*(sigma_a/sigma)^4*s^2/P*radius2",
    given=[*information.SETTING, "radius2 < r^2"],
    uses=["110.gaussian", "38.model", "86.inside", NEAR, variance, general],
)

# The size of the class.
TAIL, RATE = "2*exp(-t^2*(m_k - 1)*p_k/2)", "c1 < t^2/(4*log(2))"
claim = generators.repaired.section(
    ".met.sharpened", given=["m_k >= 2", RATE, generators.ROUNDED_UP], case={"K": 2, "c1": "0.01"}
).claim
claim(
    ".small",
    chain(f"L_k*(L_k - 1)/2*{TAIL}")
    .le(f"(2^mode_bits)^2*{TAIL}")
    .eq("exp((2*log(2)*c1 - t^2/2)*(m_k - 1)*p_k)/K")
    .lt(1),
)
SIZES = {"alpha": "entry", "entries": ENTRIES, "count": "L_k", "beta": BETA}
DRAW, union = "76.repaired.draw", use("68.pairs", SIZES | {"a[l, i]": "draw[l, i]"})
claim(".chance", f"Prob(not {meets_76('draw')}) < 1", uses=[DRAW, ".small", union])
claim(".outcome", f"{generators.fails('best')} < 1", uses=[DRAW, "76.repaired.least", ".chance"])
claim(".mode", meets_76("best"), uses=[".outcome"])
modes = members.in_each_mode("76.repaired.met.sharpened.mode")
paper.sharpen("76.repaired.met", given=[RATE, TWO_ROWS], uses=["70.counts", modes])
