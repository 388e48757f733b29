"""The first line of (110): what independent samples tell of a message, given their states.

The citations are on any channel. Its output is h(J, V, z, w), for the message J, the state V and
the noises z and w. Our steps put the sparse Gaussian model for h, and the kernel knows its KL.
"""

from functools import partial

from kronproof import chain, use
from kronproof_checks.minimax import channel
from kronproof_checks.minimax.channel import UNIFORM, each_pair
from kronproof_checks.minimax.setting import paper, throughout
from kronproof_checks.minimax.sparse import frobenius, supports
from kronproof_checks.minimax.sparse.covariance import covariance, twice_jeffreys
from kronproof_checks.minimax.sparse.frobenius import (
    EACH_SUPPORT,
    GAUSSIAN,
    SAMPLES,
    SOURCES,
    each_sample,
    each_support,
    over_supports,
)
from kronproof_checks.minimax.sums import termwise

NOISES = "vector(s), vector(M)"
TYPES = supports.TYPES | {"z": "random vector(s)", "w": "random vector(M)"}
TYPES |= {"h": f"function(integer, integer, {NOISES}) -> vector(M)"}
TYPES |= {"g": "function(integer) -> vector(width)"}
TYPES |= dict.fromkeys("FG", "matrix(M, s)") | dict.fromkeys("AB", "matrix(M, M)")
TYPES |= dict.fromkeys(("y", "y2"), "random vector(M)")
TYPES |= dict.fromkeys("ab", "real[1..count, 1..count]")
CASE = supports.CASE | {"z": [["Draw(Normal(0, 1), 2)"]]}
CASE |= dict.fromkeys(("w", "y", "y2"), channel.GAUSSIAN) | {name: [[1]] for name in "FGABab"}
ours = partial(paper.claim, vars=TYPES, case=CASE, provenance="ours")
cited = partial(paper.cited, vars=TYPES, provenance="ours")
BOOK = "Polyanskiy and Wu, Information Theory: From Coding to Learning"


def over_pairs(term: str) -> str:
    return f"Sum(Sum({term}, (j, 1, count)), (i, 1, count))"


def each_output(Y: str, h: str, g: str) -> list[str]:
    return [
        each_sample(f"AlmostSurely(column({Y}, i) == {h})"),
        each_sample(f"AlmostSurely(column(T, i) == {g})"),
    ]


OUTPUT, STATE = "h(J, pick[i], column(Z, i), column(W, i))", "g(pick[i])"
cited(
    "110.memoryless",
    f"The uses of a memoryless channel tell at most the sum of what each tells: {BOOK}, chapter 6",
    states=f"MI(J; Y, T) <= Sum(MI(J; {OUTPUT}, {STATE}), (i, 1, N))",
    given=[UNIFORM[0], f"independent(J, {SOURCES})", *each_output("Y", OUTPUT, STATE)],
)
cited(
    "110.conditional",
    f"The definition of conditional information, for a state of finitely many values: {BOOK}, "
    "chapter 3",
    states=f"MI(J; h(J, V, z, w) | V) == {over_supports('Prob(V == n)*MI(J; h(J, n, z, w))')}",
    given=[UNIFORM[0], supports.UNIFORM[0], "independent(J, V, z, w)"],
)
BETWEEN = "h(i, n, z, w), h(j, n, z, w)"
cited(
    "110.convexity",
    "The information in a uniform mixture is at most the mean divergence of two components: "
    f"{BOOK}, chapter 5",
    states=f"MI(J; h(J, n, z, w)) <= {over_pairs(f'KL({BETWEEN})')}/count^2",
    given=[*UNIFORM, "independent(J, z, w)", each_pair(f"finite_KL({BETWEEN})")],
)

# Two members on one support.
NORMAL = ["z ~ Normal(0, sigma_a^2*I(s))", "w ~ Normal(0, sigma^2*I(M))"]


def laws(F: str, G: str) -> str:
    return f"{F}*z + w, {G}*z + w"


def jeffreys(F: str, G: str) -> str:
    both = f"KL({laws(F, G)}) + KL({laws(G, F)}) == {twice_jeffreys(F, G)}/2"
    return f"finite_KL({laws(F, G)}) and finite_KL({laws(G, F)}) and {both}"


NOISE = [*NORMAL, "independent(z, w)"]
ours("109.law", f"pd{covariance()} and F*z + w ~ Normal(0, {covariance()})", given=NOISE)
ours(
    "110.normal",
    "finite_KL(y, y2) and finite_KL(y2, y)"
    " and KL(y, y2) + KL(y2, y) == trace((inverse(B) - inverse(A))*(A - B))/2",
    given=["pd(A)", "pd(B)", "y ~ Normal(0, A)", "y2 ~ Normal(0, B)"],
)
normal = {"y": "F*z + w", "y2": "G*z + w", "A": covariance("F"), "B": covariance("G")}
ours(
    "110.pair",
    jeffreys("F", "G"),
    given=NOISE,
    uses=["109.law", use("109.law", {"F": "G"}), use("110.normal", normal), *frobenius.DEFINITE],
)

# Any class on one support.
PAIRS = ("j", 1, "count"), ("i", 1, "count")
ONE, OTHER = "(Ds[i]*Ss[n])", "(Ds[j]*Ss[n])"
TRACE = twice_jeffreys(ONE, OTHER)
A_SUPPORT = "1 <= n <= supports"
each = use("110.pair", {"F": ONE, "G": OTHER})
throughout(ours, "110.pairs", jeffreys(ONE, OTHER), PAIRS, each, A_SUPPORT, *NOISE)
ours(
    "110.symmetry",
    chain(over_pairs("b[i, j]"))
    .eq(over_pairs("2*a[i, j] + 2*a[j, i]"))
    .eq(f"2*{over_pairs('a[i, j]')} + 2*{over_pairs('a[j, i]')}")
    .eq(f"4*{over_pairs('a[i, j]')}"),
    given=[each_pair("a[i, j] + a[j, i] == b[i, j]/2")],
)
ARGUMENTS = "(l, integer), (k, integer), (x, vector(s)), (e, vector(M))"
SPARSE = {"h": f"Lambda(Ds[l]*Ss[k]*x + e, {ARGUMENTS})"}
ON_A_SUPPORT, MOST = "MI(J; Ds[J]*Ss[n]*z + w)", f"{over_pairs(TRACE)}/(4*count^2)"
DIVERGENCE = f"KL({laws(ONE, OTHER)})"
ours("110.finite", each_pair(f"finite_{DIVERGENCE}"), given=[A_SUPPORT, *NOISE], uses=["110.pairs"])
ours(
    "110.support",
    chain(ON_A_SUPPORT)
    .le(f"{over_pairs(DIVERGENCE)}/count^2", uses=[use("110.convexity", SPARSE)])
    .eq(
        MOST,
        uses=["110.pairs", use("110.symmetry", {"a[i, j]": DIVERGENCE, "b[i, j]": TRACE})],
    ),
    given=[A_SUPPORT, *UNIFORM, *NORMAL, "independent(J, z, w)"],
    uses=["110.finite"],
)


# One sample, and then all of them.
def mean(term: str) -> str:
    """Over the supports and the pairs of members."""
    return f"{over_supports(over_pairs(term))}/(supports*count^2)"


SEEN, QUARTER = "Ds[J]*Ss[V]*z + w", f"{mean(TRACE)}/4"
ONE_SAMPLE = [*UNIFORM, *supports.UNIFORM, *NORMAL, "independent(J, V, z, w)"]
ours(
    "110.supports",
    each_support(f"{ON_A_SUPPORT} <= {MOST}"),
    given=[*UNIFORM, *NORMAL, "independent(J, z, w)"],
    uses=[use("110.support", for_all=EACH_SUPPORT)],
)
weighted = f"Prob(V == n)*{ON_A_SUPPORT}"
ours(
    "110.weights",
    f"{over_supports('Prob(V == n)*a[n]')} <= {over_supports('b[n]')}/(supports*count^2)/4",
    given=[*supports.UNIFORM, each_support("a[n] <= b[n]/(4*count^2)")],
    vars=TYPES | dict.fromkeys("ab", "real[1..supports]"),
    case=CASE | {"a": [0], "b": [0]},
)
terms = {"a[n]": ON_A_SUPPORT, "b[n]": over_pairs(TRACE)}
ours(
    "110.sample",
    chain(f"MI(J; {SEEN}, Ss[V]*ones(s))")
    .le(f"MI(J; {SEEN} | V)")
    .eq(over_supports(weighted), uses=[use("110.conditional", SPARSE)])
    .le(QUARTER, uses=["110.supports", use("110.weights", terms)]),
    given=ONE_SAMPLE,
)
TOLD = each_sample("AlmostSurely(column(T, i) == Ss[pick[i]]*ones(s))")
MODEL = [*UNIFORM, *GAUSSIAN, *SAMPLES[:2], f"independent(J, {SOURCES})", TOLD]
Y = channel.observed("Ds[J]")
EACH = "MI(J; Ds[J]*Ss[pick[i]]*column(Z, i) + column(W, i), Ss[pick[i]]*ones(s))"
sample = {"V": "pick[i]", "z": "column(Z, i)", "w": "column(W, i)"}
state = {"Y": Y, "g": "Lambda(Ss[k]*ones(s), (k, integer))"}
ours(
    "110.samples",
    each_sample(f"{EACH} <= {QUARTER}"),
    given=MODEL,
    uses=[use("110.sample", sample, for_all=("i", 1, "N"))],
)
ours(
    "110.general",
    chain(channel.INFORMATION)
    .le(f"MI(J; {Y}, T)")
    .le(f"Sum({EACH}, (i, 1, N))", uses=[use("110.memoryless", SPARSE | state)])
    .le(
        f"N*{mean(TRACE)}/4",
        uses=["110.samples", termwise(EACH, "<=", QUARTER, ("i", 1, "N"))],
    ),
    given=MODEL,
)
