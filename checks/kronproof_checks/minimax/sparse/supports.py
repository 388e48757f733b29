"""The coefficients of (38) on the supports of (23) or (24), and what (26) makes of them.

There are `supports` supports, all equally likely. Ss[n] picks the columns of support n, sample i
has the support pick[i], and its nonzero coefficients are column i of Z. Either law puts each atom
in the share s/p of the supports, which is all that our proofs ask of it.
"""

from sympy import Symbol

from kronproof import chain, use
from kronproof_checks.minimax import channel, setting
from kronproof_checks.minimax.setting import ATOMS, at, each_mode, paper, quantity

paper.declare(Symbol("supports", integer=True, positive=True))
# V is the support of one sample, which is the set R, or the product of the sets Rs[k].
# Atom j is made of column digits[j, k] of each factor k.
general = channel.ours.section(
    vars={"Ss": "matrix(width, s, (n, 1, supports))", "S": "matrix(width, s)", "share": "real"}
    | {"pick": "random integer[1..N]", "Z": "random matrix(s, N)", "V": "random integer"}
    | {"R": "random set(width)", "Rs": "random set(p[k], (k, 1, K))", "s_": "integer[1..K]"}
    | {"digits": "integer[1..width, 1..K]", "held": "random real[1..width]"}
    | {"a b": "real[1..supports]", "masks": "vector(width, (n, 1, supports))"},
    case={"supports s sigma_a share gaussian V K i j": 1, "pick s_ held p a b": [1], "level": 0}
    | {"S R digits": [[1]], "Ss Rs masks": [[[1]]], "X Z": [["Draw(Normal(0, 1), 2)"]]},
)
claim = general.claim
EACH_SUPPORT, EACH_ATOM = ("n", 1, "supports"), ("j", 1, "width")


def each_support(condition: str) -> str:
    return f"All({condition}, (n, 1, supports))"


def over_supports(term: str) -> str:
    return f"Sum({term}, (n, 1, supports))"


def each_sample(condition: str) -> str:
    return f"All({condition}, (i, 1, N))"


def each_atom(condition: str) -> str:
    return f"All({condition}, (j, 1, width))"


UNIFORM = ["AlmostSurely(1 <= V <= supports)", each_support("Prob(V == n) == 1/supports")]
SELECTIONS = [each_support("selection(Ss[n])"), each_support("orthonormal(Ss[n])")]
BALANCED = f"{over_supports('Ss[n]*Ss[n].T')} == supports*share*I(width)"
SOURCES = "pick[i], (i, 1, N), column(Z, i), (i, 1, N), column(W, i), (i, 1, N)"
SAMPLES = [  # (12) and (38), sample by sample
    each_sample("AlmostSurely(1 <= pick[i] <= supports)"),
    each_sample(each_support("Prob(pick[i] == n) == 1/supports")),
    each_sample("AlmostSurely(column(X, i) == Ss[pick[i]]*column(Z, i))"),
    each_sample("column(Z, i) ~ Normal(0, sigma_a^2*I(s))"),
    each_sample("column(W, i) ~ Normal(0, sigma^2*I(M))"),
]
INDEPENDENT = f"independent({SOURCES})"

# (23) and (24), where held[j] is 1 if the support holds atom j, and 0 if not.
CHOSEN = "Indicator(digits[j, k] in Rs[k])"
AT_RANDOM = ["s <= width", "R ~ Subsets(width, s)", each_atom("held[j] == Indicator(j in R)")]
IN_BLOCKS = [
    each_mode("1 <= s_[k] <= p[k]"),
    "s == Product(s_[k], (k, 1, K))",
    each_mode("Rs[k] ~ Subsets(p[k], s_[k])"),
    "independent(Rs[k], (k, 1, K))",
    each_atom(each_mode("1 <= digits[j, k] <= p[k]")),
    each_atom(f"held[j] == Product({CHOSEN}, (k, 1, K))"),
]
uses = [use("26.random", S="R")]
claim("26.random.atoms", "Mean(held[j]) == s/width", for_all=EACH_ATOM, given=AT_RANDOM, uses=uses)
modes = use(
    "26.random", S="Rs[k]", j="digits[j, k]", s="s_[k]", width="p[k]", for_all=("k", 1, "K")
)
uses = [modes, use("26.separable", {"chosen[k]": CHOSEN})]
claim("26.separable.atoms", "Mean(held[j]) == s/P", for_all=EACH_ATOM, given=IN_BLOCKS, uses=uses)

MASK, IN_SHARE = "(Ss[n]*ones(s))", each_atom("Mean((Ss[V]*ones(s))[j]) == share")
AVERAGE = chain("Mean(a[V])").eq(over_supports("a[n]*Prob(V == n)"))
claim("26.average", AVERAGE.eq(f"{over_supports('a[n]')}/supports"), given=UNIFORM)
claim("26.selection", "S*S.T == diag(S*ones(s))", given=["selection(S)"])
claim(
    "26.diagonal",
    f"{over_supports('diag(masks[n])')} == supports*share*I(width)",
    given=[each_atom(f"{over_supports('masks[n][j]')} == supports*share")],
)
claim(
    "26.counts",
    f"{over_supports(f'{MASK}[j]')} == supports*share",
    for_all=EACH_ATOM,
    given=[*UNIFORM, IN_SHARE],
    uses=[use("26.average", {"a[n]": f"{MASK}[j]"})],
)
selections = use("26.selection", S="Ss[n]", for_all=EACH_SUPPORT)
uses = [selections, use("26.counts"), use("26.diagonal", {"masks[n]": MASK})]
claim("26.scatter", BALANCED, given=[SELECTIONS[0], *UNIFORM, IN_SHARE], uses=uses)

# The paper's model.
quantity("support_count", "the number of supports", *setting.CLASS, integer=True, positive=True)
LAWS = "0 under (23), and 1 under (24), where s is a product of numbers s_k ≤ p_k"
quantity("separable", LAWS, *setting.CLASS, integer=True)
NAMES = {"supports": "support_count", "share": "(s/P)"}
for symbol, name, meaning, type in [
    ("Ss", "selections", "the supports", f"matrix({ATOMS}, s, (n, 1, support_count))"),
    ("pick", "picked", "the support of each sample", "random integer[1..N]"),
    ("Z", "nonzero", "the nonzero coefficients", "random matrix(s, N)"),
    ("R", "subset", "the first support, under (23)", f"random set({ATOMS})"),
    ("Rs", "subsets", "its 𝒮_k, under (24)", "random set(p[k], (k, 1, K))"),
    ("s_", "subset_sizes", "the s_k of (24)", "integer[1..K]"),
    ("digits", "atom_digits", "the lexicographic indexing", f"integer[1..{ATOMS}, 1..K]"),
]:
    NAMES[symbol] = quantity(name, meaning, *setting.CLASS, type=type)
MODEL, NAMES = channel.MODEL | NAMES, channel.NAMES | NAMES
CASE = {**channel.of_the_class.options["case"], **channel.named_case(general, NAMES)}
CASE |= {"separable": 0, "told": 2}
SETTING = [setting.SPARSE_GAUSSIAN, "s <= P"]
model = setting.ours.section(given=SETTING, case=CASE)


def named(*facts: str) -> str:
    return channel.named(*facts, names=NAMES)


paper.cited(
    "38.samples",
    "The samples of (12) and (38), with supports drawn from a list. "
    + setting.INDEPENDENT_VARIABLES,
    states=named(*SELECTIONS, *SAMPLES, INDEPENDENT),
    given=SETTING,
)
FIRST = named("(Ss[pick[1]]*ones(s))[j]")
for number, kind, law, flag in [(23, "random", AT_RANDOM, 0), (24, "separable", IN_BLOCKS, 1)]:
    is_the_law = f"separable {'!=' if flag else '=='} 0"
    paper.cited(
        f"{number}.law",
        f"The definition ({number})",
        states=named(*law).replace("held[j]", FIRST),
        given=[*SETTING, is_the_law, named("AlmostSurely(1 <= pick[1] <= supports)")],
    )
    atoms = at(f"26.{kind}.atoms", NAMES | {"held[j]": FIRST})
    model.claim(
        f"26.{kind}.model",
        named(BALANCED),
        given=[is_the_law],
        uses=["38.samples", f"{number}.law", atoms, at("26.scatter", NAMES, V="picked[1]")],
        case={"separable": flag},
    )
model.claim(
    "38.model",
    named(BALANCED, *SELECTIONS, *SAMPLES, INDEPENDENT),
    uses=["38.samples", "26.random.model", "26.separable.model"],
)
