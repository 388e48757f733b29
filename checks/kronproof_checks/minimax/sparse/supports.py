"""The coefficients of (38) on the supports of (23) or (24), and what (26) makes of them.

Either law puts each atom in the share s/p of the supports, which is all that our proofs ask of it.
"""

from functools import partial

from kronproof import chain, use
from kronproof_checks.minimax import channel, setting
from kronproof_checks.minimax.channel import at_the_class, named
from kronproof_checks.minimax.setting import (
    ATOMS,
    INDEPENDENT_VARIABLES,
    each_mode,
    paper,
    quantity,
)
from kronproof_checks.minimax.sparse import frobenius
from kronproof_checks.minimax.sparse.frobenius import (
    EACH_SUPPORT,
    GAUSSIAN,
    SAMPLES,
    balanced,
    each_support,
    over_supports,
)

# V is the support of one sample, which is the set R, or the product of the sets Rs[k].
# Atom j is made of column digits[j, k] of each factor k.
TYPES = frobenius.TYPES | {"V": "random integer", "a": "real[1..supports]"}
TYPES |= {"R": "random set(width)", "Rs": "random set(p[k], (k, 1, K))", "s_": "integer[1..K]"}
TYPES |= {"digits": "integer[1..width, 1..K]", "held": "random real[1..width]"}
TYPES |= {"masks": "vector(width, (n, 1, supports))"}
CASE = channel.CASE | frobenius.CASE | {"V": 1, "a": [1], "R": [[1]], "Rs": [[[1]]], "s_": [1]}
CASE |= {"digits": [[1]], "held": [1], "masks": [[[1]]], "K": 1, "p": [1], "j": 1}
ours = partial(paper.claim, vars=TYPES, case=CASE, provenance="ours")


def each_atom(condition: str) -> str:
    return f"All({condition}, (j, 1, width))"


def at_random(held: str) -> list[str]:
    """(23), where `held` is 1 if the support holds atom j, and 0 if not."""
    return ["s <= width", "R ~ Subsets(width, s)", each_atom(f"{held} == Indicator(j in R)")]


def in_blocks(held: str) -> list[str]:
    """(24)."""
    return [
        each_mode("1 <= s_[k] <= p[k]"),
        "s == Product(s_[k], (k, 1, K))",
        each_mode("Rs[k] ~ Subsets(p[k], s_[k])"),
        "independent(Rs[k], (k, 1, K))",
        each_atom(each_mode("1 <= digits[j, k] <= p[k]")),
        each_atom(f"{held} == Product({CHOSEN}, (k, 1, K))"),
    ]


EACH_ATOM, CHOSEN = ("j", 1, "width"), "Indicator(digits[j, k] in Rs[k])"
ours(
    "26.random.atoms",
    each_atom("Mean(held[j]) == s/width"),
    given=at_random("held[j]"),
    uses=[use("26.random", {"S": "R"}, for_all=EACH_ATOM)],
)
in_mode = {"S": "Rs[k]", "j": "digits[j, k]", "s": "s_[k]", "width": "p[k]"}
ours(
    "26.separable.atom",
    "Mean(held[j]) == s/P",
    given=["1 <= j <= width", *in_blocks("held[j]")],
    uses=[
        use("26.random", in_mode, for_all=("k", 1, "K")),
        use("26.separable", {"chosen[k]": CHOSEN}),
    ],
)
ours(
    "26.separable.atoms",
    each_atom("Mean(held[j]) == s/P"),
    given=in_blocks("held[j]"),
    uses=[use("26.separable.atom", for_all=EACH_ATOM)],
)

UNIFORM = ["AlmostSurely(1 <= V <= supports)", each_support("Prob(V == n) == 1/supports")]
MASK = "(Ss[{}]*ones(s))"
HELD = MASK.format("V") + "[j]"
ours(
    "26.average",
    chain("Mean(a[V])")
    .eq(over_supports("a[n]*Prob(V == n)"))
    .eq(f"{over_supports('a[n]')}/supports"),
    given=UNIFORM,
)
ours("26.selection", "S*S.T == diag(S*ones(s))", given=["selection(S)"])
ours(
    "26.diagonal",
    f"{over_supports('diag(masks[n])')} == supports*share*I(width)",
    given=[each_atom(f"{over_supports('masks[n][j]')} == supports*share")],
)
ours(
    "26.counts",
    each_atom(f"{over_supports(MASK.format('n') + '[j]')} == supports*share"),
    given=[*UNIFORM, each_atom(f"Mean({HELD}) == share")],
    uses=[use("26.average", {"a[n]": MASK.format("n") + "[j]"}, for_all=EACH_ATOM)],
)
ours(
    "26.scatter",
    balanced()[2],
    given=[balanced()[0], *UNIFORM, each_atom(f"Mean({HELD}) == share")],
    uses=[
        use("26.selection", {"S": "Ss[n]"}, for_all=EACH_SUPPORT),
        *("26.counts", use("26.diagonal", {"masks[n]": MASK.format("n")})),
    ],
)

# The paper's model.
quantity("support_count", "the number of supports", *setting.CLASS, integer=True, positive=True)
quantity(
    "separable",
    "0 under (23), and 1 under (24), where s is a product of numbers s_k ≤ p_k",
    *setting.CLASS,
    integer=True,
)
for name, meaning, type in [
    ("selections", "the supports", f"matrix({ATOMS}, s, (n, 1, support_count))"),
    ("picked", "the support of each sample", "random integer[1..N]"),
    ("nonzero", "the nonzero coefficients", "random matrix(s, N)"),
    ("subset", "the first support, under (23)", f"random set({ATOMS})"),
    ("subsets", "its 𝒮_k, under (24)", "random set(p[k], (k, 1, K))"),
    ("subset_sizes", "the s_k of (24)", "integer[1..K]"),
    ("atom_digits", "the lexicographic indexing", f"integer[1..{ATOMS}, 1..K]"),
]:
    quantity(name, meaning, *setting.CLASS, type=type)
NAMES = channel.OF_THE_CLASS | frobenius.OF_THE_SUPPORTS
NAMES |= {"R": "subset", "Rs": "subsets", "s_": "subset_sizes", "digits": "atom_digits"}
MODEL_CASE = channel.CLASS_CASE | CASE | {NAMES[x]: CASE[x] for x in NAMES if x in CASE}
MODEL_CASE |= {"separable": 0, "told": 2}
SETTING = [setting.SPARSE_GAUSSIAN, "s <= P"]
DRAWN = [*balanced()[:2], *GAUSSIAN, *SAMPLES]
FIRST = MASK.format("pick[1]") + "[j]"
IN_RANGE = named("AlmostSurely(1 <= pick[1] <= supports)", names=NAMES)
paper.cited(
    "38.samples",
    f"The samples of (12) and (38), with supports drawn from a list. {INDEPENDENT_VARIABLES}",
    states=named(*DRAWN, names=NAMES),
    given=SETTING,
)
at_the_model = partial(paper.claim, case=MODEL_CASE, provenance="ours")
for number, kind, law, flag in [(23, "random", at_random, 0), (24, "separable", in_blocks, 1)]:
    setting_of_the_law = [*SETTING, f"separable {'!=' if flag else '=='} 0"]
    paper.cited(
        f"{number}.law",
        f"The definition ({number})",
        states=named(*law(FIRST), names=NAMES),
        given=[*setting_of_the_law, IN_RANGE],
    )
    at_the_model(
        f"26.{kind}.model",
        named(balanced("(s/P)")[2], names=NAMES),
        given=setting_of_the_law,
        uses=[
            *("38.samples", f"{number}.law"),
            at_the_class(f"26.{kind}.atoms", NAMES, **{"held[j]": named(FIRST, names=NAMES)}),
            at_the_class("26.scatter", NAMES, V="picked[1]", share="s/P"),
        ],
        case=MODEL_CASE | {"separable": flag},
    )
at_the_model(
    "38.model",
    named(balanced("(s/P)")[2], *DRAWN, names=NAMES),
    given=SETTING,
    uses=["38.samples", "26.random.model", "26.separable.model"],
)
