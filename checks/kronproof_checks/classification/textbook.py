"""The published theorems that the main results rest on, each in symbols of its own."""

from functools import partial

from kronproof_checks.classification.setting import paper

SIZES = dict.fromkeys(("rows", "width", "height", "size", "length"), "integer")
POLYANSKIY = "Polyanskiy and Wu, Information Theory"
MUIRHEAD = "Muirhead, Aspects of Multivariate Statistical Theory"
cite = partial(paper.cited, provenance="ours")


def normal(matrix: str, size: str, variance: str = "1") -> str:
    """That the matrix has independent normal entries."""
    return f"vec({matrix}) ~ Normal(0, {variance}*I({size}))".replace(" 1*I", " I")


# Limits.
REALS = dict.fromkeys(("f", "below", "above"), "function(real)") | dict.fromkeys("det", "real")


def tends_to(term: str, limit: object = "d", x: str = "t") -> str:
    """As x falls to 0."""
    return f"Converges({term}, {x}, 0, {x} > 0) and Limit({term}, {x}, 0, {x} > 0) == {limit}"


cite(
    "textbook.squeeze",
    "The squeeze theorem (Bartle and Sherbert, Introduction to Real Analysis, section 4.2)",
    states=tends_to("f(t)"),
    given=[
        *("e > 0", tends_to("below(t)"), tends_to("above(t)")),
        "ForAll(implies(0 < t < e, below(t) <= f(t) <= above(t)), t)",
    ],
    vars=REALS,
)

# Densities, and normal vectors.
VECTORS = SIZES | dict.fromkeys("UV", "random vector(rows)") | {"w": "vector(rows)"}
VECTORS |= dict.fromkeys("ST", "matrix(rows, rows)") | dict.fromkeys("fh", "function(vector(rows))")
NORMAL_PAIR = ["pd(S)", "pd(T)", "U ~ Normal(0, S)", "V ~ Normal(0, T)"]


def is_density(ratio: str) -> str:
    """That V's law has this density with respect to U's. A set is where some h is positive."""
    part = f"Indicator(h(U) > 0)*{ratio}"
    return f"ForAll(integrable({part}) and Prob(h(V) > 0) == Mean({part}), h)"


def log_ratio(w: str) -> str:
    """The logarithm of N(0, T)'s density over that of N(0, S)."""
    forms = f"inner({w}, inverse(S)*{w}) - inner({w}, inverse(T)*{w})"
    return f"(log(det(S)) - log(det(T)) + {forms})/2"


cite(
    "textbook.scheffe",
    "Scheffé's identity (Tsybakov, Introduction to Nonparametric Estimation, Lemma 2.1)",
    states="integrable(Min(1, f(U))) and 1 - TV(U, V) == Mean(Min(1, f(U)))",
    given=[is_density("f(U)")],
    vars=VECTORS,
)
cite(
    "textbook.density",
    f"The density of a normal vector ({MUIRHEAD}, section 1.2)",
    states=is_density(f"exp({log_ratio('U')})"),
    given=NORMAL_PAIR,
    vars=VECTORS,
)
cite(
    "textbook.laplace",
    "The Laplace transform of a quadratic form in a normal vector (Mathai and Provost, Quadratic "
    "Forms in Random Variables, section 3.2)",
    states="det(I(rows) + S*T) > 0 and integrable(exp(-inner(U, T*U)/2))"
    " and Mean(exp(-inner(U, T*U)/2)) == exp(-log(det(I(rows) + S*T))/2)",
    given=["pd(S)", "psd(T)", "U ~ Normal(0, S)"],
    vars=VECTORS,
)
