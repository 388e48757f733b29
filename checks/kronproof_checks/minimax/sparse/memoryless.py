"""The first line of (110): what independent samples tell of a message, given their states.

The citations are on any channel. Its output is h(J, V, z, w), for the message J, the state V and
the noises z and w. Our steps put the sparse Gaussian model for h, and the kernel knows its KL.
"""

from kronproof import chain, use
from kronproof_checks.minimax import channel
from kronproof_checks.minimax.channel import UNIFORM, each_pair
from kronproof_checks.minimax.sparse import supports
from kronproof_checks.minimax.sparse.covariance import covariance, twice_jeffreys
from kronproof_checks.minimax.sparse.supports import each_sample, each_support, over_supports
from kronproof_checks.minimax.sums import termwise

general = supports.general.section(
    "110",
    vars={"z": "random vector(s)", "w y y2": "random vector(M)"}
    | {"F G": "matrix(M, s)", "A B": "matrix(M, M)"}
    | {"h": "function(integer, integer, vector(s), vector(M)) -> vector(M)"}
    | {"g": "function(integer) -> vector(width)"},
    case={"z": [["Draw(Normal(0, 1), 2)"]], "w y y2": channel.NORMAL, "F G A B": [[1]]},
)
claim, cited = general.claim, general.cited
BOOK = "Polyanskiy and Wu, Information Theory: From Coding to Learning"


def over_pairs(term: str) -> str:
    return f"Sum(Sum({term}, (j, 1, count)), (i, 1, count))"


def mean(term: str) -> str:
    """Over the supports and the pairs of members."""
    return f"{over_supports(over_pairs(term))}/(supports*count^2)"


OUTPUT, STATE = "h(J, pick[i], column(Z, i), column(W, i))", "g(pick[i])"
INDEPENDENT = f"independent(J, {supports.SOURCES})"
SEEN = [f"AlmostSurely(column(Y, i) == {OUTPUT})", f"AlmostSurely(column(T, i) == {STATE})"]
cited(
    ".memoryless",
    f"The uses of a memoryless channel tell at most the sum of what each tells: {BOOK}, chapter 6",
    states=f"MI(J; Y, T) <= Sum(MI(J; {OUTPUT}, {STATE}), (i, 1, N))",
    given=[UNIFORM[0], INDEPENDENT, *map(each_sample, SEEN)],
)
cited(
    ".conditional",
    f"The definition of conditional information, for a state of finitely many values: {BOOK}, "
    "chapter 3",
    states=f"MI(J; h(J, V, z, w) | V) == {over_supports('Prob(V == n)*MI(J; h(J, n, z, w))')}",
    given=[UNIFORM[0], supports.UNIFORM[0], "independent(J, V, z, w)"],
)
BETWEEN = "h(i, n, z, w), h(j, n, z, w)"
cited(
    ".convexity",
    "The information in a uniform mixture is at most the mean divergence of two components: "
    f"{BOOK}, chapter 5",
    states=f"MI(J; h(J, n, z, w)) <= {over_pairs(f'KL({BETWEEN})')}/count^2",
    given=[*UNIFORM, "independent(J, z, w)", each_pair(f"finite_KL({BETWEEN})")],
)


# Two members on one support.
def jeffreys(y: str, y2: str, trace: str) -> str:
    both = f"KL({y}, {y2}) + KL({y2}, {y}) == {trace}/2"
    return f"finite_KL({y}, {y2}) and finite_KL({y2}, {y}) and {both}"


NORMAL = ["z ~ Normal(0, sigma_a^2*I(s))", "w ~ Normal(0, sigma^2*I(M))"]
NOISE = [*NORMAL, "independent(z, w)"]
CENTRED = ["pd(A)", "pd(B)", "y ~ Normal(0, A)", "y2 ~ Normal(0, B)"]
LAWS = {"y": "F*z + w", "y2": "G*z + w", "A": covariance("F"), "B": covariance("G")}
claim(".normal", jeffreys("y", "y2", "trace((inverse(B) - inverse(A))*(A - B))"), given=CENTRED)
JEFFREYS = jeffreys("F*z + w", "G*z + w", twice_jeffreys())
claim(".pair", JEFFREYS, given=NOISE, uses=[use(".normal", LAWS)])

# Any class on one support.
PAIRS, A_SUPPORT = [("j", 1, "count"), ("i", 1, "count")], "1 <= n <= supports"
ONE, OTHER = "(Ds[i]*Ss[n])", "(Ds[j]*Ss[n])"
TRACE, DIVERGENCE = twice_jeffreys(ONE, OTHER), f"KL({ONE}*z + w, {OTHER}*z + w)"
JEFFREYS, pair = jeffreys(f"{ONE}*z + w", f"{OTHER}*z + w", TRACE), use(".pair", F=ONE, G=OTHER)
claim(".pairs", JEFFREYS, for_all=PAIRS, given=[A_SUPPORT, *NOISE], uses=[pair])
claim(
    ".symmetry",
    chain(over_pairs("b[i, j]"))
    .eq(over_pairs("2*a[i, j] + 2*a[j, i]"))
    .eq(f"2*{over_pairs('a[i, j]')} + 2*{over_pairs('a[j, i]')}")
    .eq(f"4*{over_pairs('a[i, j]')}"),
    given=[each_pair("a[i, j] + a[j, i] == b[i, j]/2")],
    vars={"a b": "real[1..count, 1..count]"},
    case={"a b": [[0]]},
)
SPARSE = "Lambda(Ds[l]*Ss[k]*x + e, (l, integer), (k, integer), (x, vector(s)), (e, vector(M)))"
ON_A_SUPPORT = "MI(J; Ds[J]*Ss[n]*z + w)"
symmetry = use(".symmetry", {"a[i, j]": DIVERGENCE, "b[i, j]": TRACE})
claim(
    ".supports",
    chain(ON_A_SUPPORT)
    .le(f"{over_pairs(DIVERGENCE)}/count^2", uses=[use(".convexity", h=SPARSE)])
    .eq(f"{over_pairs(TRACE)}/(4*count^2)", uses=[symmetry]),
    for_all=supports.EACH_SUPPORT,
    given=[*UNIFORM, *NORMAL, "independent(J, z, w)"],
    uses=[".pairs"],
)

# One sample, and then all of them.
claim(
    ".weights",
    f"{over_supports('Prob(V == n)*a[n]')} <= {over_supports('b[n]')}/(supports*count^2)/4",
    given=[*supports.UNIFORM, each_support("a[n] <= b[n]/(4*count^2)")],
    case={"a b": [0]},
)
QUARTER = f"{mean(TRACE)}/4"
weights = use(".weights", {"a[n]": ON_A_SUPPORT, "b[n]": over_pairs(TRACE)})
claim(
    ".sample",
    chain("MI(J; Ds[J]*Ss[V]*z + w, Ss[V]*ones(s))")
    .le("MI(J; Ds[J]*Ss[V]*z + w | V)")
    .eq(over_supports(f"Prob(V == n)*{ON_A_SUPPORT}"), uses=[use(".conditional", h=SPARSE)])
    .le(QUARTER, uses=[".supports", weights]),
    given=[*UNIFORM, *supports.UNIFORM, *NORMAL, "independent(J, V, z, w)"],
)
TOLD = each_sample("AlmostSurely(column(T, i) == Ss[pick[i]]*ones(s))")
EACH = "MI(J; Ds[J]*Ss[pick[i]]*column(Z, i) + column(W, i), Ss[pick[i]]*ones(s))"
SAMPLE, EACH_SAMPLE = {"V": "pick[i]", "z": "column(Z, i)", "w": "column(W, i)"}, ("i", 1, "N")
model = general.section(given=[*UNIFORM, *supports.SAMPLES, INDEPENDENT, TOLD])
model.claim(".samples", f"{EACH} <= {QUARTER}", for_all=EACH_SAMPLE, uses=[use(".sample", SAMPLE)])
memoryless = use(".memoryless", h=SPARSE, Y="Ds[J]*X + W", g="Lambda(Ss[k]*ones(s), (k, integer))")
model.claim(
    ".general",
    chain(channel.INFORMATION)
    .le("MI(J; Ds[J]*X + W, T)")
    .le(f"Sum({EACH}, (i, 1, N))", uses=[memoryless])
    .le(f"N*{QUARTER}", uses=[".samples", termwise(EACH, "Sum <=", QUARTER, EACH_SAMPLE)]),
)
