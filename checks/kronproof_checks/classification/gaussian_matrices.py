"""A matrix G of independent normal entries: its norm, and the volume of its columns."""

from functools import partial

from kronproof import chain, use
from kronproof_checks.classification.setting import HEAVY, draws, paper
from kronproof_checks.classification.textbook import (
    DIGAMMAS,
    GAUSSIAN,
    HALF,
    LOG_DET,
    MATRICES,
    TRIGAMMAS,
    full_rank,
    normal,
)

TYPES = MATRICES | {"g": "random vector(rows)", "F": "random matrix(width, size)"}
TYPES |= {"f": "matrix(width, size)", "K": "matrix(rows, width)", "R": "matrix(size, size)"}
CASE = {"rows": 2, "width": 1, "size": 1, "v": 1, "t": 1, "G": draws(2, 1), "g": draws(2, 1)}
CASE |= {"F": draws(1, 1), "f": [[1]], "K": [[1], [0]], "R": [[1]]}
claim = partial(paper.claim, vars=TYPES, case=CASE, provenance="ours")

SIZES = ["1 <= width <= rows"]
claim("gaussian.digamma", "log(t) <= digamma(t/2) + (log(2) + 2)", given=["t >= 1"])
claim("gaussian.trigamma", "trigamma(t/2) <= 6", given=["t >= 1"])
LOG = "log(rows - l + 1)"
claim(
    "gaussian.logs",
    f"Sum({LOG}, (l, 1, width)) >= width*log(rows) - width",
    given=SIZES,
    seconds=HEAVY,
)
each = {"t": "rows - l + 1"}
paper.claim(
    "gaussian.sum",
    "Sum(low[l], (l, 1, width)) <= Sum(high[l], (l, 1, width)) + width*t",
    given=[*SIZES, "All(rows - l + 1 < 1 or low[l] <= high[l] + t, (l, 1, width))"],
    vars=TYPES | dict.fromkeys(("low", "high"), "real[1..width]"),
    provenance="ours",
)
claim(
    "gaussian.mean",
    f"width*log(2) + {DIGAMMAS} >= width*(log(rows) - 3)",
    given=SIZES,
    uses=[
        *("gaussian.logs", use("gaussian.digamma", each, for_all=("l", 1, "width"))),
        use("gaussian.sum", {"low[l]": LOG, "high[l]": f"digamma({HALF})", "t": "log(2) + 2"}),
    ],
)
claim(
    "gaussian.spread",
    f"{TRIGAMMAS} <= 6*width",
    given=SIZES,
    uses=[
        use("gaussian.trigamma", each, for_all=("l", 1, "width")),
        use("gaussian.sum", {"low[l]": f"trigamma({HALF})", "high[l]": 0, "t": 6}),
    ],
)
paper.claim(
    "gaussian.chebyshev",
    "Prob(-u >= size - t) <= 6/size",
    given=["size >= 1", "integrable(u^2)", "Mean(u) >= t", "Var(u) <= 6*size"],
    vars=TYPES | {"u": "random real"},
    provenance="ours",
)
LEAST = "width*(log(rows) + log(v) - 3)"
claim(
    "gaussian.volume",
    f"{full_rank('G')} and integrable({LOG_DET}^2)"
    f" and Mean({LOG_DET}) >= {LEAST} and Var({LOG_DET}) <= 6*width",
    given=GAUSSIAN,
    uses=["textbook.bartlett", "gaussian.mean", "gaussian.spread"],
)
LEVEL = "{}*(4 - log(rows) - log(v))".format
claim(
    "gaussian.volume.tail",
    f"{full_rank('G')} and Prob(-{LOG_DET} >= {LEVEL('width')}) <= 6/width",
    given=GAUSSIAN,
    uses=[
        "gaussian.volume",
        use("gaussian.chebyshev", {"u": LOG_DET, "t": LEAST, "size": "width"}),
    ],
)

# The volume of G F, over that of F. For a fixed f, G times an orthonormal basis of f is normal.
TURN, ROOT = "kron(f.T, I(rows))", "inverse(sqrtm(f.T*f))"
IMAGE = {"V": "vec(G*f)", "W": "vec(G)", "K": TURN, "S": "v*I(rows*width)", "T": "v*I(rows*size)"}
claim(
    "gaussian.turned",
    normal("G*f", "rows*size", "v"),
    given=[*GAUSSIAN, "orthonormal(f)"],
    uses=[use("textbook.image", IMAGE | {"rows": "rows*size", "width": "rows*width"})],
)


def volume(F: str) -> str:
    return f"det({F}.T*{F})"


claim(
    "gaussian.scaled",
    f"{volume('(K*f*R)')} == {volume('(K*f)')}*det(R)^2",
    uses=[use("gaussian.congruence", {"Q": "(K*f).T*(K*f)"})],
)
paper.claim(
    "gaussian.congruence",
    "det(R.T*Q*R) == det(Q)*det(R)^2",
    vars=TYPES | {"Q": "matrix(size, size)"},
    provenance="ours",
)
claim("gaussian.polar", f"orthonormal(f*{ROOT})", given=["pd(f.T*f)"])
claim(
    "gaussian.basis",
    f"{volume('f')} > 0 and {volume(f'(K*(f*{ROOT}))')} == {volume('(K*f)')}/{volume('f')}",
    given=["pd(f.T*f)"],
    uses=[
        "gaussian.polar",
        use("gaussian.scaled", {"R": ROOT}),
        use("gaussian.scaled", {"R": ROOT, "K": "I(width)"}),
    ],
)


def thinness(G: str, F: str) -> str:
    """−log(det((GF)ᵀGF)/det(FᵀF)) where both are positive, and else below the level."""
    loss = f"-log({volume(f'({G}*{F})')}/{volume(F)})"
    return f"If({volume(F)} > 0 and {volume(f'({G}*{F})')} > 0, {loss}, {LEVEL('size')} - 1)"


paper.claim(
    "gaussian.same",
    "Prob(If(a > 0 and b > 0, -log(b/a), t - 1) >= t) == Prob(-log(c) >= t)",
    given=["a > 0", "c > 0", "c == b/a"],
    vars=dict.fromkeys("abc", "random real") | {"t": "real"},
    provenance="ours",
)
THIN = f"Prob({thinness('G', 'f')} >= {LEVEL('size')}) <= 6/size"
claim(
    "gaussian.fixed.full",
    THIN,
    given=[*GAUSSIAN, "size <= width", "pd(f.T*f)"],
    uses=[
        *("gaussian.polar", use("gaussian.basis", {"K": "G"})),
        use("gaussian.turned", {"f": f"f*{ROOT}"}),
        use(
            "gaussian.same",
            {
                "a": volume("f"),
                "b": volume("(G*f)"),
                "c": volume(f"(G*(f*{ROOT}))"),
                "t": LEVEL("size"),
            },
        ),
        use("gaussian.volume.tail", {"G": f"G*(f*{ROOT})"}),
    ],
)
claim("gaussian.definite", "pd(f.T*f)", given=[f"{volume('f')} > 0"])
claim(
    "gaussian.fixed",
    THIN,
    given=[*GAUSSIAN, "size <= width"],
    uses=["gaussian.fixed.full", "gaussian.definite"],
)
claim("gaussian.columns", chain("rank(f)").eq("rank(f.T*f)").eq("size"), given=["pd(f.T*f)"])
paper.claim(
    "gaussian.inner",
    "pd(f.T*P*f)",
    given=["pd(P)", "pd(f.T*f)"],
    uses=["gaussian.columns"],
    vars=TYPES | {"P": "matrix(width, width)"},
)
claim(
    "gaussian.product",
    f"pd((K*f).T*(K*f)) and {volume('(K*f)')} > 0",
    given=["pd(K.T*K)", "pd(f.T*f)"],
    uses=[use("gaussian.inner", {"P": "K.T*K"})],
)
arguments = "(K, matrix(rows, width)), (R, matrix(1, 1)), (f, matrix(width, size))"
THINNESS = f"Lambda({thinness('K', 'f')}, {arguments})"
claim(
    "gaussian.averaged",
    f"Prob({thinness('G', 'F')} >= {LEVEL('size')}) <= 6/size",
    given=[*GAUSSIAN, "size <= width", "independent(G, F)"],
    uses=[
        use("gaussian.fixed", for_any=["f"]),
        use(
            "textbook.fubini",
            {
                "U": "G",
                "V": "Zero(1, 1)",
                "W": "F",
                "f": THINNESS,
                "t": LEVEL("size"),
                "p": "6/size",
            },
        ),
    ],
)
claim(
    "gaussian.ratio.tail",
    f"{full_rank('F')} and {full_rank('(G*F)')}"
    f" and Prob(-log({volume('(G*F)')}/{volume('F')}) >= {LEVEL('size')}) <= 6/size",
    given=[*GAUSSIAN, "size <= width", "independent(G, F)", normal("F", "width*size")],
    uses=[
        *("gaussian.volume.tail", use("gaussian.volume.tail", {"G": "F", "v": 1})),
        *(use("gaussian.product", {"K": "G", "f": "F"}), "gaussian.averaged"),
        use(
            "gaussian.same",
            {
                "a": volume("F"),
                "b": volume("(G*F)"),
                "c": f"{volume('(G*F)')}/{volume('F')}",
                "t": LEVEL("size"),
            },
        ),
    ],
)
claim(
    "gaussian.tail",
    "Prob(spectral_norm(G)^2 >= 9*rows) <= exp(-rows/2)",
    given=["width <= rows", normal("G", "rows*width")],
    uses=[use("textbook.norm", {"t": "sqrt(rows)", "v": "9*rows"})],
)
claim("gaussian.length", "Prob(norm(g)^2 >= 2*rows) <= 2/rows", given=["g ~ Normal(0, I(rows))"])
claim(
    "gaussian.vector",
    "integrable(norm(g)^2) and Mean(norm(g)^2) == v*rows",
    given=["v > 0", "g ~ Normal(0, v*I(rows))"],
)
claim(
    "gaussian.energy",
    "integrable(norm(G)^2) and Mean(norm(G)^2) == v*rows*width",
    given=GAUSSIAN,
    uses=[use("gaussian.vector", {"g": "vec(G)", "rows": "rows*width"})],
)
