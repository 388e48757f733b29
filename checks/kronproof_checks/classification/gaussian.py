"""A matrix G of independent normal entries: its norm, and the volume of its columns."""

from kronproof import Use, use
from kronproof_checks.classification import textbook
from kronproof_checks.classification.setting import HEAVY, draws
from kronproof_checks.classification.textbook import GAUSSIAN, HALF, LOG_DET, full_rank, normal

gaussian = textbook.matrices.section(
    "gaussian",
    vars={"g": "random vector(rows)", "u": "random real", "low high": "real[1..width]"},
    case={"rows": 2, "width size v t": 1, "G g": draws(2, 1)},
)
gaussian.claim(
    ".tail",
    "Prob(spectral_norm(G)^2 >= 9*rows) <= exp(-rows/2)",
    given=["width <= rows", normal("G", "rows*width")],
    uses=[use("textbook.norm", t="sqrt(rows)", v="9*rows")],
)
gaussian.claim(".length", "Prob(norm(g)^2 >= 2*rows) <= 2/rows", given=["g ~ Normal(0, I(rows))"])
ENERGY = "integrable(norm({0})^2) and Mean(norm({0})^2) == v*{1}".format
gaussian.claim(".vector", ENERGY("g", "rows"), given=["v > 0", "g ~ Normal(0, v*I(rows))"])
entries = use(".vector", g="vec(G)", rows="rows*width")
gaussian.claim(".energy", ENERGY("G", "rows*width"), given=GAUSSIAN, uses=[entries])

# The mean and the variance of the volume's logarithm are sums over the columns.
sums, LOG = gaussian.section(given=["1 <= width <= rows"]), "log(rows - l + 1)"
gaussian.claim(".digamma", "log(t) <= digamma(t/2) + (log(2) + 2)", given=["t >= 1"])
sums.claim(".logs", f"Sum({LOG}, (l, 1, width)) >= width*log(rows) - width", seconds=HEAVY)
sums.claim(
    ".sum",
    "Sum(low[l], (l, 1, width)) <= Sum(high[l], (l, 1, width)) + width*t",
    given=["All(rows - l + 1 < 1 or low[l] <= high[l] + t, (l, 1, width))"],
)
sums.claim(
    ".mean",
    f"width*log(2) + {textbook.DIGAMMAS} >= width*(log(rows) - 3)",
    uses=[
        *(".logs", use(".digamma", t="rows - l + 1", for_all=("l", 1, "width"))),
        use(".sum", {"low[l]": LOG, "high[l]": f"digamma({HALF})"}, t="log(2) + 2"),
    ],
)
each_term = use(".sum", {"low[l]": f"trigamma({HALF})", "high[l]": 0}, t=6)
sums.claim(".spread", f"{textbook.TRIGAMMAS} <= 6*width", uses=[each_term])
LEAST, LEVEL = "width*(log(rows) + log(v) - 3)", "size*(4 - log(rows) - log(v))"
gaussian.claim(
    ".volume",
    f"{full_rank('G')} and integrable({LOG_DET}^2)"
    f" and Mean({LOG_DET}) >= {LEAST} and Var({LOG_DET}) <= 6*width",
    given=GAUSSIAN,
    uses=["textbook.bartlett", ".mean", ".spread"],
)
MOMENTS = ["width >= 1", "integrable(u^2)", "Mean(u) >= t", "Var(u) <= 6*width"]
gaussian.claim(".chebyshev", "Prob(-u >= width - t) <= 6/width", given=MOMENTS)
gaussian.claim(
    ".volume.tail",
    f"{full_rank('G')} and Prob(-{LOG_DET} >= {LEVEL.replace('size', 'width')}) <= 6/width",
    given=GAUSSIAN,
    uses=[".volume", use(".chebyshev", u=LOG_DET, t=LEAST)],
)

# The volume of G F over that of an independent F. For a fixed f, G times an orthonormal basis of f
# is normal again. Fubini's theorem does the rest.
products = gaussian.section(
    vars={"F": "random matrix(width, size)", "f": "matrix(width, size)", "a b c": "random real"}
    | {"K": "matrix(rows, width)", "P": "matrix(width, width)", "Q R": "matrix(size, size)"},
    case={"F": draws(1, 1), "f": [[1]]},
)


def volume(F: str) -> str:
    return f"det(({F}).T*({F}))"


FULL, ROOT = "pd(f.T*f)", "inverse(sqrtm(f.T*f))"
products.claim(".definite", FULL, given=[f"{volume('f')} > 0"])
products.claim(".inner", "pd(f.T*P*f)", given=["pd(P)", FULL])
products.claim(".congruence", "det(R.T*Q*R) == det(Q)*det(R)^2")
products.claim(
    ".basis",
    f"{volume('f')} > 0 and {volume(f'K*(f*{ROOT})')} == {volume('K*f')}/{volume('f')}",
    given=[FULL],
    uses=[use(".congruence", R=ROOT, Q=Q) for Q in ("f.T*f", "(K*f).T*(K*f)")],
)

# The loss of volume, which is taken to be under the level t where it is not defined.
LOSS = "If({a} > 0 and {b} > 0, -log({b}/{a}), {t} - 1)"
SAME = f"Prob({LOSS.format(a='a', b='b', t='t')} >= t) == Prob(-log(c) >= t)"
products.claim(".same", SAME, given=["a > 0", "c > 0", "c == b/a"])


def loss(G: str) -> str:
    return LOSS.format(a=volume("f"), b=volume(f"{G}*f"), t=LEVEL)


def as_ratio(F: str, ratio: str) -> Use:
    return use(".same", a=volume(F), b=volume(f"G*{F}"), c=ratio, t=LEVEL)


tall = products.section(given=[*GAUSSIAN, "size <= width"])
IMAGE = {"V": "vec(G*f)", "W": "vec(G)", "K": "kron(f.T, I(rows))", "T": "v*I(rows*size)"}
image = use("textbook.image", IMAGE, S="v*I(rows*width)", rows="rows*size", width="rows*width")
tall.claim(".turned", normal("G*f", "rows*size", "v"), given=["orthonormal(f)"], uses=[image])
RARE, TURNED = f"Prob({loss('G')} >= {LEVEL}) <= 6/size", f"G*(f*{ROOT})"
tall.claim(
    ".full",
    RARE,
    given=[FULL],
    uses=[
        *(use(".turned", f=f"f*{ROOT}"), use(".basis", K="G")),
        *(as_ratio("f", volume(TURNED)), use(".volume.tail", G=TURNED)),
    ],
)
tall.claim(".fixed", RARE, uses=[".full", ".definite"])
AT_F = f"Lambda({loss('K')}, (K, matrix(rows, width)), (R, matrix(1, 1)), (f, matrix(width, size)))"
RATIO = f"{volume('G*F')}/{volume('F')}"
tall.claim(
    ".ratio.tail",
    f"{full_rank('F')} and {full_rank('(G*F)')} and Prob(-log({RATIO}) >= {LEVEL}) <= 6/size",
    given=["independent(G, F)", normal("F", "width*size")],
    uses=[
        *(".volume.tail", use(".volume.tail", G="F", v=1), use(".inner", P="G.T*G", f="F")),
        *(as_ratio("F", RATIO), use(".fixed", for_any=["f"])),
        use("textbook.fubini", U="G", V="Zero(1, 1)", W="F", f=AT_F, t=LEVEL, p="6/size"),
    ],
)
