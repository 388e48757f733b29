"""The information in the paper's class: (110) and (118) as printed, and our bound for (49)."""

from functools import partial

from kronproof import Use, chain, use
from kronproof_checks.minimax import channel
from kronproof_checks.minimax.channel import at_the_class, each_member, each_pair
from kronproof_checks.minimax.setting import TOLD_SUPPORT, paper, quantity, throughout
from kronproof_checks.minimax.sparse import frobenius, memoryless, supports
from kronproof_checks.minimax.sparse.covariance import difference, inverse_difference, norms
from kronproof_checks.minimax.sparse.frobenius import MOST, balanced, each_support, over_supports
from kronproof_checks.minimax.sparse.memoryless import ONE, OTHER, PAIRS, TRACE, mean, over_pairs
from kronproof_checks.minimax.sparse.supports import NAMES

SETTING = [*supports.SETTING, TOLD_SUPPORT]
BITS = "information/log(2)"  # as (22) and (34) count it
TERMS = dict.fromkeys("ab", "real[1..count, 1..count, 1..supports]")
TYPES = memoryless.TYPES | {"c": "real"}
ours = partial(
    memoryless.ours, vars=TYPES, case=memoryless.CASE | {"a": [[[0]]], "b": [[[0]]], "c": 0}
)
of_terms = partial(ours, vars=TYPES | TERMS)
claim = partial(paper.claim, case=supports.MODEL_CASE | {"spread": 0})
named = partial(channel.named, names=NAMES)


def everywhere(condition: str) -> str:
    return each_support(each_pair(condition))


paper.cited(
    "108.side",
    "The setting of Lemmas 4 and 5, whose side information is T(X) = supp(X)",
    states=named(*memoryless.MODEL[-2:]),
    given=[*SETTING, named(frobenius.GAUSSIAN[0])],
)
GAUSSIAN = named(f"information <= N*{mean(TRACE)}/4")
claim(
    "110.gaussian",
    GAUSSIAN,
    given=SETTING,
    uses=["20.drawn", "38.samples", "108.side", at_the_class("110.general", NAMES)],
    provenance="ours",
)

# The printed route.
SQUARE, NORMS = f"spectral_norm{difference(ONE, OTHER)}^2", norms(ONE, OTHER)
PRINTED = f"trace({inverse_difference(ONE, OTHER)}*{difference(ONE, OTHER)})"
A, B = "a[i, j, n]", "b[i, j, n]"


def largest(term: str) -> str:
    return f"Max(Max(Max({term}, (j, 1, count)), (i, 1, count)), (n, 1, supports))"


def term_by_term(label: str, fact: str, step: str) -> None:
    """A step on two subdictionaries, for every support and every pair of members."""
    each = use(step, {"F": ONE, "G": OTHER})
    throughout(ours, f"{label}.pairs", fact, PAIRS, each, memoryless.A_SUPPORT)
    each = use(f"{label}.pairs", for_all=frobenius.EACH_SUPPORT)
    ours(label, everywhere(fact), uses=[each])


def by_norms(label: str, trace: str) -> list[Use]:
    """The second line of (110), for the trace with either sign."""
    term_by_term(label, f"{trace} <= {NORMS}", "110.2")
    terms = {A: named(trace), B: named(NORMS)}
    return [at_the_class(label, NAMES), at_the_class("110.mean", NAMES, **terms)]


claim("110.1", named(f"{BITS} <= N*{mean(PRINTED)}"), given=SETTING, uses=["110.gaussian"])
of_terms("110.mean", f"{mean(A)} <= {mean(B)}", given=[everywhere(f"{A} <= {B}")])
claim(
    "110",
    named(f"{BITS} <= N*{mean(NORMS)}"),
    given=SETTING,
    uses=["110.1", *by_norms("110.terms", PRINTED)],
)

quantity("spread", "the largest ‖Σ_(n,l) − Σ_(n,l′)‖₂", nonnegative=True)
paper.definition(
    "118.spread",
    "The free n, l and l′ of (118) are read, as is usual, as the worst support and pair.",
    states=named(f"spread^2 == {largest(SQUARE)}"),
    example={"spread": named(f"sqrt({largest(SQUARE)})")},
    provenance="ours",
)
term_by_term("118.terms", f"{NORMS} <= 4*s/sigma^4*{SQUARE}", "118.1")
of_terms("118.largest", everywhere(f"{B} <= {largest(B)}"))
IN_PROPORTION = ["q >= 0", everywhere(f"{A} <= q*{B}")]
of_terms("118.level", everywhere(f"{A} <= q*c"), given=[*IN_PROPORTION, everywhere(f"{B} <= c")])
of_terms(
    "118.worst",
    chain(mean(A))
    .le(
        mean(f"q*{largest(B)}"),
        uses=[
            *("118.largest", use("118.level", {"c": largest(B)})),
            use("110.mean", {B: f"q*{largest(B)}"}),
        ],
    )
    .eq(f"q*{largest(B)}"),
    given=IN_PROPORTION,
)
terms = {A: named(NORMS), B: named(SQUARE), "q": "4*s/sigma^4"}
claim(
    "118.2",
    f"{BITS} <= 4*N*s/sigma^4*spread^2",
    given=SETTING,
    uses=[
        *("110", "118.spread"),
        *(at_the_class("118.terms", NAMES), at_the_class("118.worst", NAMES, **terms)),
    ],
)

TWO_ATOMS = {"L": 2, "m": [2], "members": [[[1], [0]], [["3/5"], ["4/5"]]]}
paper.erratum(
    "110.1",
    "The trace has the wrong sign: it is negative for any two different covariances. The mean "
    "divergence is a quarter of its negative, and so the second line holds with room to spare.",
    kind="typo",
    witness=dict.fromkeys(("K", "N", "s", "sigma", "sigma_a", "gaussian"), 1)
    | {"p": [1], "support_count": 1, "selections": [[[1]]], "told": 2}
    | {"information": 0, **TWO_ATOMS},
    repair=GAUSSIAN,
)
paper.repair(
    "110",
    named(f"information <= N*{mean(NORMS)}/4"),
    uses=["110.1", *by_norms("110.repaired.terms", TRACE)],
)
paper.repair("118.2", "information <= N*s/sigma^4*spread^2")

# Ours, by Frobenius norms.
UNIT_COLUMNS = each_member("unit_columns(Ds[l])")
CLASS = ["share >= 0", *balanced(), UNIT_COLUMNS, each_pair(f"{channel.DISTANCE2} <= q")]
each = use("49.repaired.mean", {"D_l": "Ds[i]", "D_rival": "Ds[j]"})
throughout(ours, "49.repaired.pairs", f"{over_supports(TRACE)} <= {MOST}", PAIRS, each, *CLASS)
memoryless.ours(
    "49.repaired.average",
    f"{over_pairs('a[i, j]')} <= count^2*q",
    given=[each_pair("a[i, j] <= q")],
)
of_terms(
    "49.repaired.exchange",
    chain(over_supports(over_pairs(A)))
    .eq(over_pairs(over_supports(A)))
    .le("count^2*q", uses=[use("49.repaired.average", {"a[i, j]": over_supports(A)})]),
    given=[each_pair(f"{over_supports(A)} <= q")],
)
ours(
    "49.repaired.general",
    f"{mean(TRACE)} <= 4*(sigma_a/sigma)^4*s*share*q",
    given=CLASS,
    uses=["49.repaired.pairs", use("49.repaired.exchange", {A: TRACE, "q": MOST})],
)
claim(
    "49.repaired.distance",
    "information <= N*(sigma_a/sigma)^4*s^2/P*distance2",
    given=[*SETTING, named(UNIT_COLUMNS)],
    uses=[
        *("110.gaussian", "38.model", "86.indexed"),
        at_the_class("49.repaired.general", NAMES, q="distance2", share="s/P"),
    ],
)
