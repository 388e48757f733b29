"""A matrix G of independent normal entries: its norm, and the volume of its columns."""

from functools import partial

from kronproof import use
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

TYPES = MATRICES | {"g": "random vector(rows)"}
CASE = {"rows": 2, "width": 1, "size": 1, "v": 1, "t": 1, "G": draws(2, 1), "g": draws(2, 1)}
claim = partial(paper.claim, vars=TYPES, case=CASE, provenance="ours")

SIZES = ["1 <= width <= rows"]
claim("gaussian.digamma", "log(t) <= digamma(t/2) + (log(2) + 2)", given=["t >= 1"])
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
    uses=[use("gaussian.sum", {"low[l]": f"trigamma({HALF})", "high[l]": 0, "t": 6})],
)
paper.claim(
    "gaussian.chebyshev",
    "Prob(-u >= width - t) <= 6/width",
    given=["width >= 1", "integrable(u^2)", "Mean(u) >= t", "Var(u) <= 6*width"],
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
    uses=["gaussian.volume", use("gaussian.chebyshev", {"u": LOG_DET, "t": LEAST})],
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
