"""Our sharper bound: the affinity BC between the laws of the data under two dictionaries."""

from functools import partial

from kronproof import chain, library, use
from kronproof_checks.minimax import channel
from kronproof_checks.minimax.channel import COVARIANCE, WHITE, observed
from kronproof_checks.minimax.setting import paper
from kronproof_checks.minimax.sharper.cube import LABEL
from kronproof_checks.minimax.sparse import frobenius, memoryless, supports
from kronproof_checks.minimax.sparse.covariance import twice_jeffreys
from kronproof_checks.minimax.sparse.frobenius import (
    EACH_SUPPORT,
    F,
    G,
    each_sample,
    each_support,
    over_supports,
)

AFFINITY = f"affinity({observed('D_l')}, {observed('D_rival')})"

POLYANSKIY = "Polyanskiy and Wu, Information Theory: From Coding to Learning, chapter 7"

# Any coefficients.
SHIFT = "norm((D_l - D_rival)*X)^2"
NOISE = [WHITE, "independent(X, W)"]
CHANNELS = dict.fromkeys(
    ("seen", "seen2"), "function(matrix(width, N), matrix(M, N)) -> matrix(M, N)"
)
TYPES = channel.TYPES | CHANNELS | {"x": "matrix(width, N)", "h": "function(matrix(width, N))"}
TYPES |= dict.fromkeys("AB", "matrix(M, N)")
cited = partial(paper.cited, vars=TYPES, provenance="ours")
cited(
    "affinity.shifted",
    f"The affinity of two normal laws with one variance: {POLYANSKIY}",
    states="affinity(A + W, B + W) == exp(-norm(A - B)^2/(8*sigma^2))",
    given=[WHITE],
)
cited(
    "affinity.concave",
    f"The affinity is jointly concave: {POLYANSKIY}",
    states="affinity(seen(X, W), seen2(X, W)) >= Mean(h(X))",
    given=["independent(X, W)", "ForAll(affinity(seen(x, W), seen2(x, W)) >= h(x), x)"],
)
AT_X = "exp(-norm((D_l - D_rival)*x)^2/(8*sigma^2))"
paper.claim(
    f"{LABEL}.given_x",
    f"affinity(D_l*x + W, D_rival*x + W) >= {AT_X}",
    given=[WHITE],
    uses=[use("affinity.shifted", {"A": "D_l*x", "B": "D_rival*x"})],
    vars=TYPES,
    case=channel.CASE | {"x": [[1]]},
)
mixed = {"h": f"Lambda({AT_X}, (x, matrix(width, N)))"}
for name, D in zip(CHANNELS, ("D_l", "D_rival"), strict=True):
    mixed[name] = f"Lambda({D}*x + w, (x, matrix(width, N)), (w, matrix(M, N)))"
paper.claim(
    f"{LABEL}.gaussian",
    f"{AFFINITY} >= Mean(exp(-{SHIFT}/(8*sigma^2)))",
    given=NOISE,
    uses=[use(f"{LABEL}.given_x", for_any=["x"]), use("affinity.concave", mixed)],
    vars=TYPES,
    case=channel.CASE,
)
channel.general(
    f"{LABEL}.jensen",
    "level^2 >= exp(-2*q)",
    given=["loss >= 0", "Mean(loss) <= q", "level >= Mean(exp(-loss))"],
    case=channel.CASE | {"level": 1},
)
GENERAL_RATE = "N*Sigma_x/(4*sigma^2)"
scaled = {"level": AFFINITY, "loss": f"{SHIFT}/(8*sigma^2)", "q": "N*Sigma_x*q/(8*sigma^2)"}
channel.general(
    f"{LABEL}.overlap",
    f"{AFFINITY}^2 >= exp(-{GENERAL_RATE}*q)",
    given=[*NOISE, *COVARIANCE, "norm(D_l - D_rival)^2 <= q"],
    uses=[
        *(f"{LABEL}.gaussian", use("106.power", {"Delta": "D_l - D_rival"})),
        use(f"{LABEL}.jensen", scaled),
    ],
)


# Sparse Gaussian coefficients.
def log_affinity(A: str, B: str) -> str:
    """−log BC² for two Gaussians of mean 0 with these covariances."""
    return f"log(det(({A} + {B})/2)) - log(det({A}))/2 - log(det({B}))/2"


SQUARE = dict.fromkeys("ABC", "matrix(M, M)")
square = partial(paper.claim, vars=SQUARE, case={"M": 1} | dict.fromkeys("ABC", ((1,),)))
BETWEEN, MEAN = "C.T*inverse(A)*C", "((A + B)/2)"
square("theorem2.sharpened.between", f"pd({BETWEEN})", given=["pd(A)", "pd(C)"])
square("theorem2.sharpened.volume", f"det({BETWEEN})*det(A) == det(C)^2", given=["det(A) != 0"])
square(
    "theorem2.sharpened.tangent",
    "log(det(C)) <= log(det(B)) + trace(inverse(B)*C) - M",
    given=["pd(B)", "pd(C)"],
)
square("theorem2.sharpened.middle", f"pd({MEAN})", given=["pd(A)", "pd(B)"])
paper.claim(
    "theorem2.sharpened.logs",
    "log(first) + log(second) == 2*log(third)",
    given=["second > 0 and third > 0", "first*second == third^2"],
)
between = f"{MEAN}.T*inverse(A)*{MEAN}"
square(
    "theorem2.sharpened.affinity",
    f"{log_affinity('A', 'B')} <= trace((inverse(B) - inverse(A))*(A - B))/8",
    given=["pd(A)", "pd(B)"],
    uses=[
        "theorem2.sharpened.middle",
        *(use(f"theorem2.sharpened.{name}", {"C": MEAN}) for name in ("between", "volume")),
        use("theorem2.sharpened.tangent", {"C": between}),
        use(
            "theorem2.sharpened.logs",
            {"first": f"det({between})", "second": "det(A)", "third": f"det({MEAN})"},
        ),
    ],
)
SPARSE_TYPES = (
    memoryless.TYPES | {"Y2": "random matrix(M, N)"} | dict.fromkeys("ab", "real[1..supports]")
)
SPARSE_TYPES |= dict.fromkeys(("h", "h2"), f"function(integer, {memoryless.NOISES}) -> vector(M)")
SPARSE_TYPES |= {"parts": "real[1..N]"}
sparse = partial(
    paper.claim, vars=SPARSE_TYPES, case=memoryless.CASE | {"a": [1], "b": [0], "parts": [1]}
)
SAMPLE = "pick[i], column(Z, i), column(W, i)"
cited(
    "affinity.product",
    f"The affinity of independent samples is the product of their affinities: {POLYANSKIY}",
    states=f"affinity(Y, Y2) == Product(affinity(h({SAMPLE}), h2({SAMPLE})), (i, 1, N))",
    given=[
        f"independent({frobenius.SOURCES})",
        each_sample(f"AlmostSurely(column(Y, i) == h({SAMPLE}))"),
        each_sample(f"AlmostSurely(column(Y2, i) == h2({SAMPLE}))"),
    ],
    vars=SPARSE_TYPES,
)
cited(
    "affinity.mixture",
    f"The affinity is jointly concave, over a finite mixture: {POLYANSKIY}",
    states="affinity(h(V, z, w), h2(V, z, w)) >= "
    + over_supports("Prob(V == n)*affinity(h(n, z, w), h2(n, z, w))"),
    given=[supports.UNIFORM[0], "independent(V, z, w)"],
    vars=SPARSE_TYPES,
)
paper.claim(
    "theorem2.sharpened.exponent",
    "(first*second)^(1/4)/sqrt(third) >= exp(-q/2)",
    given=[
        "first > 0 and second > 0 and third > 0",
        "log(third) - log(first)/2 - log(second)/2 <= q",
    ],
    vars={"q": "real"},
)
TRACE = "trace((inverse(B) - inverse(A))*(A - B))"
volumes = {"first": "det(A)", "second": "det(B)", "third": f"det({MEAN})", "q": f"{TRACE}/8"}
sparse(
    "theorem2.sharpened.normal",
    f"affinity(y, y2) >= exp(-{TRACE}/16)",
    given=["pd(A)", "pd(B)", "y ~ Normal(0, A)", "y2 ~ Normal(0, B)"],
    uses=[
        *("theorem2.sharpened.middle", "theorem2.sharpened.affinity"),
        library.gaussian_covariance_affinity(X="y", Y="y2", n="M"),
        use("theorem2.sharpened.exponent", volumes),
    ],
)
sparse(
    "theorem2.sharpened.support",
    f"affinity(F*z + w, G*z + w) >= exp(-{twice_jeffreys()}/16)",
    given=memoryless.NOISE,
    uses=[
        *("109.law", use("109.law", {"F": "G"}), *frobenius.DEFINITE),
        use("theorem2.sharpened.normal", memoryless.normal),
    ],
)
ON_A_SUPPORT = f"affinity({F}*z + w, {G}*z + w)"
sparse(
    "theorem2.sharpened.supports",
    each_support(f"{ON_A_SUPPORT} >= exp(-{twice_jeffreys(F, G)}/16)"),
    given=memoryless.NOISE,
    uses=[use("theorem2.sharpened.support", {"F": F, "G": G}, for_all=EACH_SUPPORT)],
)
sparse(
    "theorem2.sharpened.convex",
    f"{over_supports('exp(b[n])')}/supports >= exp({over_supports('b[n]')}/supports)",
)
LEAST = "exp(-q/(16*supports))"
sparse(
    "theorem2.sharpened.jensen",
    chain(over_supports("Prob(V == n)*a[n]"))
    .eq(f"{over_supports('a[n]')}/supports")
    .ge(f"{over_supports('exp(-b[n]/16)')}/supports")
    .ge(
        f"exp({over_supports('-b[n]/16')}/supports)",
        uses=[use("theorem2.sharpened.convex", {"b[n]": "-b[n]/16"})],
    )
    .ge(LEAST),
    given=[
        *supports.UNIFORM,
        each_support("a[n] >= exp(-b[n]/16)"),
        f"{over_supports('b[n]')} <= q",
    ],
)
ARGUMENTS = "(k, integer), (x, vector(s)), (e, vector(M))"
TWO = {h: f"Lambda({D}*Ss[k]*x + e, {ARGUMENTS})" for h, D in (("h", "D_l"), ("h2", "D_rival"))}
CLOSE = [frobenius.invertible("D_l", "D_rival"), f"{frobenius.divergence('D_l', 'D_rival')} <= q"]
sparse(
    "theorem2.sharpened.sample",
    f"affinity(D_l*Ss[V]*z + w, D_rival*Ss[V]*z + w) >= {LEAST}",
    given=[*supports.UNIFORM, *memoryless.NORMAL, "independent(V, z, w)", *CLOSE],
    uses=[
        *("theorem2.sharpened.supports", use("affinity.mixture", TWO)),
        use("theorem2.sharpened.jensen", {"a[n]": ON_A_SUPPORT, "b[n]": twice_jeffreys(F, G)}),
    ],
)
SPARSE_MODEL = [*frobenius.GAUSSIAN, *frobenius.SAMPLES]
EACH = "affinity({}, {})".format(
    *(f"{D}*Ss[pick[i]]*column(Z, i) + column(W, i)" for D in ("D_l", "D_rival"))
)
sparse(
    "theorem2.sharpened.samples",
    each_sample(f"{EACH} >= {LEAST}"),
    given=[*SPARSE_MODEL, *CLOSE],
    uses=[use("theorem2.sharpened.sample", memoryless.sample, for_all=("i", 1, "N"))],
)
sparse(
    "theorem2.sharpened.power",
    chain("level^2")
    .eq("Product(parts[i], (i, 1, N))^2")
    .ge(f"Product({LEAST}, (i, 1, N))^2")
    .eq("exp(-N*q/(8*supports))"),
    given=["level == Product(parts[i], (i, 1, N))", each_sample(f"parts[i] >= {LEAST}")],
)
sparse(
    "theorem2.sharpened.gaussian",
    f"{AFFINITY}^2 >= exp(-N*q/(8*supports))",
    given=[*SPARSE_MODEL, *CLOSE],
    uses=[
        use("affinity.product", TWO | {"Y": observed("D_l"), "Y2": observed("D_rival")}),
        "theorem2.sharpened.samples",
        use("theorem2.sharpened.power", {"level": AFFINITY, "parts[i]": EACH}),
    ],
)
SPARSE_RATE = "N*(sigma_a/sigma)^4*s*share/2"
sparse(
    "theorem2.sharpened.overlap",
    f"{AFFINITY}^2 >= exp(-{SPARSE_RATE}*q)",
    given=["share >= 0", *frobenius.TWO_MEMBERS, *SPARSE_MODEL],
    uses=[
        *("49.repaired.invertible", "49.repaired.mean"),
        use("theorem2.sharpened.gaussian", {"q": frobenius.MOST}),
    ],
)
