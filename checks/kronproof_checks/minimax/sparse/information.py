"""The information in the paper's class: (110) and (118) as printed, and our bound for (49)."""

from fractions import Fraction

import numpy as np

from kronproof import Use, chain, use
from kronproof_checks.minimax import channel, setting
from kronproof_checks.minimax.channel import each_pair
from kronproof_checks.minimax.setting import TOLD_SUPPORT, at, paper
from kronproof_checks.minimax.sparse import frobenius, memoryless, supports
from kronproof_checks.minimax.sparse.covariance import difference, inverse_difference, norms
from kronproof_checks.minimax.sparse.memoryless import ONE, OTHER, PAIRS, TRACE, mean, over_pairs
from kronproof_checks.minimax.sparse.supports import NAMES, named, over_supports

SETTING = [*supports.SETTING, TOLD_SUPPORT]
BITS = "information/log(2)"  # as (22) and (34) count it
model = paper.section(given=SETTING, case=supports.CASE | {"spread": 0})
A, B = "a[i, j, n]", "b[i, j, n]"
TYPES = {"a b": "real[1..count, 1..count, 1..supports]", "c": "real"}
ours = supports.general.section(vars=TYPES, case={"a b": [[[0]]], "c": 0}).claim


def everywhere(condition: str) -> str:
    return supports.each_support(each_pair(condition))


def largest(term: str) -> str:
    return f"Max(Max(Max({term}, (j, 1, count)), (i, 1, count)), (n, 1, supports))"


# Ours: from one term to the mean over the supports and the pairs of members.
ours("110.mean", f"{mean(A)} <= {mean(B)}", given=[everywhere(f"{A} <= {B}")])
ours("118.largest", everywhere(f"{B} <= {largest(B)}"))
IN_PROPORTION, WORST = ["q >= 0", everywhere(f"{A} <= q*{B}")], f"q*{largest(B)}"
ours("118.level", everywhere(f"{A} <= q*c"), given=[*IN_PROPORTION, everywhere(f"{B} <= c")])
uses = [use("118.largest"), use("118.level", c=largest(B)), use("110.mean", {B: WORST})]
ours("118.worst", chain(mean(A)).le(mean(WORST), uses=uses).eq(WORST), given=IN_PROPORTION)


def term_by_term(label: str, fact: str, step: str) -> Use:
    """A step on two subdictionaries, for every support and every pair of members of the class."""
    ours(label, fact, for_all=[*PAIRS, supports.EACH_SUPPORT], uses=[use(step, F=ONE, G=OTHER)])
    return at(label, NAMES)


def by_norms(label: str, trace: str) -> list[Use]:
    """The second line of (110), for the trace with either sign."""
    terms = term_by_term(label, f"{trace} <= {NORMS}", "110.2")
    return [terms, at("110.mean", NAMES | {A: named(trace), B: named(NORMS)})]


# The printed route.
paper.cited(
    "108.side",
    "The setting of Lemmas 4 and 5, whose side information is T(X) = supp(X)",
    states=named(memoryless.INDEPENDENT, memoryless.TOLD),
    given=[*SETTING, named(supports.SAMPLES[0])],
)
GAUSSIAN = named(f"information <= N*{mean(TRACE)}/4")
uses = [use("20.drawn"), use("38.samples"), use("108.side"), at("110.general", NAMES)]
model.claim("110.gaussian", GAUSSIAN, uses=uses, provenance="ours")
SQUARE, NORMS = f"spectral_norm{difference(ONE, OTHER)}^2", norms(ONE, OTHER)
PRINTED = f"trace({inverse_difference(ONE, OTHER)}*{difference(ONE, OTHER)})"
model.claim("110.1", named(f"{BITS} <= N*{mean(PRINTED)}"), uses=["110.gaussian"])
terms = by_norms("110.terms", PRINTED)
model.claim("110", named(f"{BITS} <= N*{mean(NORMS)}"), uses=["110.1", *terms])

setting.quantity("spread", "the largest ‖Σ_(n,l) − Σ_(n,l′)‖₂", nonnegative=True)
setting.ours.definition(
    "118.spread",
    "The free n, l and l′ of (118) are read, as is usual, as the worst support and pair.",
    states=named(f"spread^2 == {largest(SQUARE)}"),
    example={"spread": named(f"sqrt({largest(SQUARE)})")},
)
each = term_by_term("118.terms", f"{NORMS} <= 4*s/sigma^4*{SQUARE}", "118.1")
worst = at("118.worst", NAMES | {A: named(NORMS), B: named(SQUARE)}, q="4*s/sigma^4")
model.claim("118.2", f"{BITS} <= 4*N*s/sigma^4*spread^2", uses=["110", "118.spread", each, worst])

# Errata and repairs.
FIRST_FACTORS = np.array([[[1, 0], [0, 1]], [[Fraction(3, 5), 0], [Fraction(4, 5), 1]]])
MEMBERS = [np.kron(factor, [[1, 0, 1], [0, 1, 0]]).tolist() for factor in FIRST_FACTORS]
TWO_MEMBERS = {"K L": 2, "m": [2, 2], "p": [2, 3], "members": MEMBERS}
paper.erratum(
    "110.1",
    "The trace has the wrong sign: it is negative for any two different covariances. The mean "
    "divergence is a quarter of its negative, and so the second line holds with room to spare.",
    kind="typo",
    witness={"N s sigma sigma_a gaussian support_count": 1, "told": 2, "information": 0}
    | {"selections": [[[1], [0], [0], [0], [0], [0]]], **TWO_MEMBERS},
    repair=GAUSSIAN,
)
terms = by_norms("110.repaired.terms", TRACE)
paper.repair("110", named(f"information <= N*{mean(NORMS)}/4"), uses=["110.1", *terms])
paper.repair("118.2", "information <= N*s/sigma^4*spread^2")

# Ours, by Frobenius norms: the mean divergence is at most a multiple of the mean squared distance.
SLOPE, DISTANCES = f"{frobenius.SLOPE}*supports*share", over_pairs(channel.DISTANCE2)
CLASS = [*frobenius.BALANCED, channel.UNIT_COLUMNS]
ours(
    "49.repaired.pairs",
    f"{over_supports(TRACE)} <= {SLOPE}*{channel.DISTANCE2}",
    for_all=PAIRS,
    given=CLASS,
    uses=[use("49.repaired.mean", D_l="Ds[i]", D_rival="Ds[j]", q=channel.DISTANCE2)],
)
SIZE = "b[i, j, 1]"
ours(
    "49.repaired.exchange",
    chain(over_supports(over_pairs(A)))
    .eq(over_pairs(over_supports(A)))
    .le(f"c*{over_pairs(SIZE)}")
    .le("c*q"),
    given=["c >= 0", each_pair(f"{over_supports(A)} <= c*{SIZE}"), f"{over_pairs(SIZE)} <= q"],
)
exchange = use("49.repaired.exchange", {A: TRACE, B: channel.DISTANCE2}, c=SLOPE, q="count^2*q")
ours(
    "49.repaired.general",
    f"{mean(TRACE)} <= 4*(sigma_a/sigma)^4*s*share*q",
    given=[*CLASS, f"{DISTANCES} <= count^2*q"],
    uses=["49.repaired.pairs", exchange],
)
CLOSE = each_pair(f"{channel.DISTANCE2} <= q")
ours("49.repaired.average", f"{DISTANCES} <= count^2*q", given=[CLOSE])
at_the_class = [at(f"49.repaired.{x}", NAMES, q="distance2") for x in ("average", "general")]
model.claim(
    "49.repaired.distance",
    "information <= N*(sigma_a/sigma)^4*s^2/P*distance2",
    given=[named(channel.UNIT_COLUMNS)],
    uses=["110.gaussian", "38.model", "86.indexed", *at_the_class],
)
