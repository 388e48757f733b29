"""Textbook theorems on a matrix G of independent normal entries, and what we draw from them."""

from functools import partial

from kronproof import use
from kronproof_checks.classification.setting import HEAVY, draws, paper
from kronproof_checks.classification.textbook import normal

TYPES = dict.fromkeys(("rows", "width", "size"), "integer") | dict.fromkeys(("v", "t"), "real")
TYPES |= {"G": "random matrix(rows, width)", "g": "random vector(rows)"}
TYPES["F"] = "random matrix(width, size)"

CASE = {"rows": 2, "width": 1, "size": 1, "v": 1, "t": 1, "G": draws(2, 1), "g": draws(2, 1)}
CASE["F"] = draws(1, 1)
claim = partial(paper.claim, vars=TYPES, case=CASE, provenance="ours")
cite = partial(paper.cited, vars=TYPES, provenance="ours")

GAUSSIAN = ["width <= rows", "v > 0", normal("G", "rows*width", "v")]
HALF = "(rows - l + 1)/2"
MEAN, SPREAD = (f"Sum({f}({HALF}), (l, 1, size))" for f in ("digamma", "trigamma"))
cite(
    "gaussian.norm",
    "The tail of a normal matrix's norm (Davidson and Szarek, Theorem II.13)",
    states="Prob(spectral_norm(G)^2 >= v) <= exp(-t^2/2)",
    given=[normal("G", "rows*width"), "t >= 0", "v >= (sqrt(rows) + sqrt(width) + t)^2"],
)

SIZES = ["1 <= size <= rows"]
claim("gaussian.digamma", "log(t) <= digamma(t/2) + (log(2) + 2)", given=["t >= 1"])
claim("gaussian.trigamma", "trigamma(t/2) <= 6", given=["t >= 1"])
LOG = "log(rows - l + 1)"
claim(
    "gaussian.logs",
    f"Sum({LOG}, (l, 1, size)) >= size*log(rows) - size",
    given=SIZES,
    seconds=HEAVY,
)
each = {"t": "rows - l + 1"}
paper.claim(
    "gaussian.sum",
    "Sum(low[l], (l, 1, size)) <= Sum(high[l], (l, 1, size)) + size*t",
    given=[*SIZES, "All(rows - l + 1 < 1 or low[l] <= high[l] + t, (l, 1, size))"],
    vars=TYPES | dict.fromkeys(("low", "high"), "real[1..size]"),
    provenance="ours",
)
claim(
    "gaussian.mean",
    f"size*log(2) + {MEAN} >= size*(log(rows) - 3)",
    given=SIZES,
    uses=[
        *("gaussian.logs", use("gaussian.digamma", each, for_all=("l", 1, "size"))),
        use("gaussian.sum", {"low[l]": LOG, "high[l]": f"digamma({HALF})", "t": "log(2) + 2"}),
    ],
)
claim(
    "gaussian.spread",
    f"{SPREAD} <= 6*size",
    given=SIZES,
    uses=[
        use("gaussian.trigamma", each, for_all=("l", 1, "size")),
        use("gaussian.sum", {"low[l]": f"trigamma({HALF})", "high[l]": 0, "t": 6}),
    ],
)


def full_rank(G: str) -> str:
    return f"AlmostSurely(pd({G}.T*{G}) and det({G}.T*{G}) > 0)"


paper.claim(
    "gaussian.chebyshev",
    "Prob(-u >= size - t) <= 6/size",
    given=["size >= 1", "integrable(u^2)", "Mean(u) >= t", "Var(u) <= 6*size"],
    vars=TYPES | {"u": "random real"},
    provenance="ours",
)
# For GᵀG, and for FᵀGᵀGF, which is a Wishart matrix once F is given.
MIXING = ["size <= width", "independent(G, F)", normal("F", "width*size")]
for name, products, logarithm, facts in (
    ("volume", ["G"], "log(det(G.T*G))", ["size == width"]),
    ("ratio", ["F", "(G*F)"], "log(det((G*F).T*(G*F))/det(F.T*F))", MIXING),
):
    exists = " and ".join([*map(full_rank, products), f"integrable({logarithm}^2)"])
    cite(
        f"gaussian.{name}.bartlett",
        "The moments of a Wishart matrix's log determinant, by Bartlett's decomposition into χ² "
        "variables (Muirhead, Aspects of Multivariate Statistical Theory, section 3.2)",
        states=f"{exists} and Mean({logarithm}) == size*log(2*v) + {MEAN}"
        f" and Var({logarithm}) == {SPREAD}",
        given=[*GAUSSIAN, *facts],
    )
    claim(
        f"gaussian.{name}",
        f"{exists} and Mean({logarithm}) >= size*(log(rows) + log(v) - 3)"
        f" and Var({logarithm}) <= 6*size",
        given=[*GAUSSIAN, *facts],
        uses=[f"gaussian.{name}.bartlett", "gaussian.mean", "gaussian.spread"],
    )
    claim(
        f"gaussian.{name}.tail",
        f"{exists} and Prob(-{logarithm} >= size*(4 - log(rows) - log(v))) <= 6/size",
        given=[*GAUSSIAN, *facts],
        uses=[
            f"gaussian.{name}",
            use("gaussian.chebyshev", {"u": logarithm, "t": "size*(log(rows) + log(v) - 3)"}),
        ],
    )
claim(
    "gaussian.tail",
    "Prob(spectral_norm(G)^2 >= 9*rows) <= exp(-rows/2)",
    given=["width <= rows", normal("G", "rows*width")],
    uses=[use("gaussian.norm", {"t": "sqrt(rows)", "v": "9*rows"})],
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
