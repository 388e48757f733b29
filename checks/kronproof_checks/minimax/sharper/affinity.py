"""Our sharper bound: the affinity BC between the laws of the data under two dictionaries."""

from typing import NamedTuple

from kronproof import Section, library, use
from kronproof_checks.minimax import channel
from kronproof_checks.minimax.channel import WHITE
from kronproof_checks.minimax.setting import renamed
from kronproof_checks.minimax.sparse import frobenius, memoryless, supports
from kronproof_checks.minimax.sparse.covariance import twice_jeffreys
from kronproof_checks.minimax.sparse.frobenius import F, G
from kronproof_checks.minimax.sparse.supports import each_sample, each_support, over_supports

AFFINITY, BOOK = "affinity(D_l*X + W, D_rival*X + W)", f"{memoryless.BOOK}, chapter 7"


class Model(NamedTuple):
    """A law of the coefficients, under which BC² ≥ exp(−rate·‖D − D′‖²)."""

    rate: str
    facts: list[str]  # in the names of a general step
    section: Section  # which has their types
    cited: list[str]  # the steps that give them in the paper's model
    setting: list[str]  # and the hypotheses of those


# Any coefficients.
general = channel.ours.section(
    "theorem1.sharpened",
    vars={"x": "matrix(width, N)", "h": "function(matrix(width, N))", "A B": "matrix(M, N)"}
    | {"seen seen2": "function(matrix(width, N), matrix(M, N)) -> matrix(M, N)"}
    | {"loss": "random real"},
    case={"x": [[1]], "level": 1, "loss": 0},
)
general.cited(
    "affinity.shifted",
    f"The affinity of two normal laws with one variance: {BOOK}",
    states="affinity(A + W, B + W) == exp(-norm(A - B)^2/(8*sigma^2))",
    given=[WHITE],
)
general.cited(
    "affinity.concave",
    f"The affinity is jointly concave: {BOOK}",
    states="affinity(seen(X, W), seen2(X, W)) >= Mean(h(X))",
    given=["independent(X, W)", "ForAll(affinity(seen(x, W), seen2(x, W)) >= h(x), x)"],
)
AT_X, X = "exp(-norm((D_l - D_rival)*x)^2/(8*sigma^2))", "(x, matrix(width, N))"
uses = [use("affinity.shifted", A="D_l*x", B="D_rival*x")]
general.claim(".given_x", f"affinity(D_l*x + W, D_rival*x + W) >= {AT_X}", given=[WHITE], uses=uses)
CONVEX = ["loss >= 0", "Mean(loss) <= q", "level >= Mean(exp(-loss))"]
general.claim(".jensen", "level^2 >= exp(-2*q)", given=CONVEX)
seen, seen2 = (f"Lambda({D}*x + w, {X}, (w, matrix(M, N)))" for D in ("D_l", "D_rival"))
FACTS = [WHITE, "independent(X, W)", *channel.COVARIANCE]
GENERAL = Model("N*Sigma_x/(4*sigma^2)", FACTS, channel.ours, ["15.model", "15.covariance"], [])
SHIFT = "norm((D_l - D_rival)*X)^2/(8*sigma^2)"
general.claim(
    ".overlap",
    f"{AFFINITY}^2 >= exp(-{GENERAL.rate}*q)",
    given=[*FACTS, "norm(D_l - D_rival)^2 <= q"],
    uses=[
        use(".given_x", for_any=["x"]),
        use("affinity.concave", h=f"Lambda({AT_X}, {X})", seen=seen, seen2=seen2),
        use("106.power", Delta="D_l - D_rival"),
        use(".jensen", level=AFFINITY, loss=SHIFT, q="N*Sigma_x*q/(8*sigma^2)"),
    ],
)

# Sparse Gaussian coefficients. First, two normal laws of mean 0 with the covariances A and B.
sparse = memoryless.general.section(
    "theorem2.sharpened",
    vars={"C": "matrix(M, M)", "Y2": "random matrix(M, N)", "parts": "real[1..N]"}
    | {"h h2": "function(integer, vector(s), vector(M)) -> vector(M)"},
    case={"C": [[1]], "b": [0], "parts": [1]},
)
claim = sparse.claim
MEAN, TRACE = "((A + B)/2)", "trace((inverse(B) - inverse(A))*(A - B))"
BETWEEN, DEFINITE = "C.T*inverse(A)*C", ["pd(A)", "pd(B)"]
claim(".between", f"pd({BETWEEN})", given=["pd(A)", "pd(C)"])
claim(".volume", f"det({BETWEEN})*det(A) == det(C)^2", given=["det(A) != 0"])
claim(".tangent", "log(det(A)) <= log(det(B)) + trace(inverse(B)*A) - M", given=DEFINITE)
claim(".middle", f"pd({MEAN})", given=DEFINITE)
VOLUMES = ["second > 0 and third > 0", "first*second == third^2"]
claim(".logs", "log(first) + log(second) == 2*log(third)", given=VOLUMES)
BETWEEN = BETWEEN.replace("C", MEAN)
claim(
    ".affinity",
    f"log(det({MEAN})) - log(det(A))/2 - log(det(B))/2 <= {TRACE}/8",
    given=DEFINITE,
    uses=[
        *(".middle", use(".between", C=MEAN), use(".volume", C=MEAN), use(".tangent", A=BETWEEN)),
        use(".logs", first=f"det({BETWEEN})", second="det(A)", third=f"det({MEAN})"),
    ],
)
LOGS = ["first > 0 and second > 0 and third > 0", "log(third) - log(first)/2 - log(second)/2 <= q"]
claim(".exponent", "(first*second)^(1/4)/sqrt(third) >= exp(-q/2)", given=LOGS)
claim(
    ".normal",
    f"affinity(y, y2) >= exp(-{TRACE}/16)",
    given=memoryless.CENTRED,
    uses=[
        *(".middle", ".affinity", library.gaussian_covariance_affinity(X="y", Y="y2", n="M")),
        use(".exponent", first="det(A)", second="det(B)", third=f"det({MEAN})", q=f"{TRACE}/8"),
    ],
)

# Then one support, one sample, and all samples.
SAMPLE = "pick[i], column(Z, i), column(W, i)"
SEEN = [f"AlmostSurely(column({Y}, i) == {h}({SAMPLE}))" for Y, h in (("Y", "h"), ("Y2", "h2"))]
sparse.cited(
    "affinity.product",
    f"The affinity of independent samples is the product of their affinities: {BOOK}",
    states=f"affinity(Y, Y2) == Product(affinity(h({SAMPLE}), h2({SAMPLE})), (i, 1, N))",
    given=[supports.INDEPENDENT, *map(each_sample, SEEN)],
)
sparse.cited(
    "affinity.mixture",
    f"The affinity is jointly concave, over a finite mixture: {BOOK}",
    states="affinity(h(V, z, w), h2(V, z, w)) >= "
    + over_supports("Prob(V == n)*affinity(h(n, z, w), h2(n, z, w))"),
    given=[supports.UNIFORM[0], "independent(V, z, w)"],
)
SUPPORT = f"affinity(F*z + w, G*z + w) >= exp(-{twice_jeffreys()}/16)"
claim(".support", SUPPORT, given=memoryless.NOISE, uses=[use(".normal", memoryless.LAWS)])
SUPPORT, each = renamed(SUPPORT, {"F": F, "G": G}), use(".support", F=F, G=G)
claim(".supports", SUPPORT, for_all=supports.EACH_SUPPORT, given=memoryless.NOISE, uses=[each])
claim(".convex", f"{over_supports('exp(b[n])')}/supports >= exp({over_supports('b[n]')}/supports)")
LEAST = "exp(-q/(16*supports))"
claim(
    ".jensen",
    f"{over_supports('Prob(V == n)*a[n]')} >= {LEAST}",
    given=[
        *supports.UNIFORM,
        each_support("a[n] >= exp(-b[n]/16)"),
        f"{over_supports('b[n]')} <= q",
    ],
    uses=[use(".convex", {"b[n]": "-b[n]/16"})],
)
ARGUMENTS = "(k, integer), (x, vector(s)), (e, vector(M))"
TWO = {h: f"Lambda({D}*Ss[k]*x + e, {ARGUMENTS})" for h, D in (("h", "D_l"), ("h2", "D_rival"))}
CLOSE = [frobenius.INVERTIBLE, f"{frobenius.DIVERGENCE} <= q"]
jensen = use(".jensen", {"a[n]": f"affinity({F}*z + w, {G}*z + w)", "b[n]": twice_jeffreys(F, G)})
claim(
    ".sample",
    f"affinity(D_l*Ss[V]*z + w, D_rival*Ss[V]*z + w) >= {LEAST}",
    given=[*supports.UNIFORM, *memoryless.NORMAL, "independent(V, z, w)", *CLOSE],
    uses=[".supports", use("affinity.mixture", TWO), jensen],
)
PRODUCT = ["level == Product(parts[i], (i, 1, N))", each_sample(f"parts[i] >= {LEAST}")]
claim(".power", "level^2 >= exp(-N*q/(8*supports))", given=PRODUCT)
SAMPLES = [*supports.SAMPLES, supports.INDEPENDENT]
ONE, OTHER = (f"{D}*Ss[pick[i]]*column(Z, i) + column(W, i)" for D in ("D_l", "D_rival"))
claim(
    ".gaussian",
    f"{AFFINITY}^2 >= exp(-N*q/(8*supports))",
    given=[*SAMPLES, *CLOSE],
    uses=[
        use("affinity.product", TWO, Y="D_l*X + W", Y2="D_rival*X + W"),
        use(".sample", memoryless.SAMPLE, for_all=memoryless.EACH_SAMPLE),
        use(".power", {"parts[i]": f"affinity({ONE}, {OTHER})"}, level=AFFINITY),
    ],
)
FACTS = [*frobenius.BALANCED, channel.UNIT_COLUMNS, *SAMPLES]
RATE = "N*(sigma_a/sigma)^4*s*share/2"
SPARSE = Model(RATE, FACTS, supports.general, ["38.model"], supports.SETTING)
claim(
    ".overlap",
    f"{AFFINITY}^2 >= exp(-{RATE}*q)",
    given=[*frobenius.TWO_MEMBERS, *SAMPLES],
    uses=["49.repaired.invertible", "49.repaired.mean", use(".gaussian", q=frobenius.MOST)],
)
