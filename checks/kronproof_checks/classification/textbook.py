"""The published theorems that the main results rest on, each in symbols of its own."""

from kronproof_checks.classification.setting import at, ours, paper

textbook = ours.section("textbook", vars={"rows width height size length depth": "integer"})
POLYANSKIY = "Polyanskiy and Wu, Information Theory"
MUIRHEAD = "Muirhead, Aspects of Multivariate Statistical Theory"


def normal(matrix: str, size: str, variance: str = "1") -> str:
    """That the matrix has independent normal entries."""
    return f"vec({matrix}) ~ Normal(0, {variance}*I({size}))".replace(" 1*I", " I")


# Limits.
REALS = {"f below above": "function(real)", "d e t": "real"}


def tends_to(term: str, limit: object = "d", x: str = "t") -> str:
    """As x falls to 0."""
    return f"Converges({term}, {x}, 0, {x} > 0) and Limit({term}, {x}, 0, {x} > 0) == {limit}"


textbook.cited(
    ".squeeze",
    "The squeeze theorem (Bartle and Sherbert, Introduction to Real Analysis, section 4.2)",
    states=tends_to("f(t)"),
    given=[
        *("e > 0", tends_to("below(t)"), tends_to("above(t)")),
        "ForAll(implies(0 < t < e, below(t) <= f(t) <= above(t)), t)",
    ],
    vars=REALS,
)

# Densities, and normal vectors.
vectors = textbook.section(vars={"U V": "random vector(rows)", "w": "vector(rows)"})
vectors = vectors.section(vars={"S T": "matrix(rows, rows)", "f h": "function(vector(rows))"})
NORMAL_PAIR = ["pd(S)", "pd(T)", "U ~ Normal(0, S)", "V ~ Normal(0, T)"]


def is_density(ratio: str) -> str:
    """That V's law has this density with respect to U's. A set is where some h is positive."""
    part = f"Indicator(h(U) > 0)*{ratio}"
    return f"ForAll(integrable({part}) and Prob(h(V) > 0) == Mean({part}), h)"


def log_ratio(w: str) -> str:
    """The logarithm of N(0, T)'s density over that of N(0, S)."""
    forms = f"inner({w}, inverse(S)*{w}) - inner({w}, inverse(T)*{w})"
    return f"(log(det(S)) - log(det(T)) + {forms})/2"


vectors.cited(
    ".scheffe",
    "Scheffé's identity (Tsybakov, Introduction to Nonparametric Estimation, Lemma 2.1)",
    states="integrable(Min(1, f(U))) and 1 - TV(U, V) == Mean(Min(1, f(U)))",
    given=[is_density("f(U)")],
)
vectors.cited(
    ".density",
    f"The density of a normal vector ({MUIRHEAD}, section 1.2)",
    states=is_density(f"exp({log_ratio('U')})"),
    given=NORMAL_PAIR,
)
vectors.cited(
    ".laplace",
    "The Laplace transform of a quadratic form in a normal vector (Mathai and Provost, Quadratic "
    "Forms in Random Variables, section 3.2)",
    states="det(I(rows) + S*T) > 0 and integrable(exp(-inner(U, T*U)/2))"
    " and Mean(exp(-inner(U, T*U)/2)) == exp(-log(det(I(rows) + S*T))/2)",
    given=["pd(S)", "psd(T)", "U ~ Normal(0, S)"],
)
vectors.cited(
    ".image",
    f"A linear image of a normal vector is normal ({MUIRHEAD}, section 1.2)",
    states="V ~ Normal(0, T)",
    given=["pd(S)", "pd(T)", "W ~ Normal(0, S)", "V == K*W", "K*S*K.T == T"],
    vars={"W": "random vector(width)", "S": "matrix(width, width)", "K": "matrix(rows, width)"},
)

# Normal matrices.
matrices = textbook.section(vars={"G": "random matrix(rows, width)", "v t": "real"})
GAUSSIAN = ["width <= rows", "v > 0", normal("G", "rows*width", "v")]
LOG_DET, HALF = "log(det(G.T*G))", "(rows - l + 1)/2"
DIGAMMAS, TRIGAMMAS = (f"Sum({f}({HALF}), (l, 1, width))" for f in ("digamma", "trigamma"))


def full_rank(G: str) -> str:
    return f"AlmostSurely(pd({G}.T*{G}) and det({G}.T*{G}) > 0)"


matrices.cited(
    ".norm",
    "The tail of a normal matrix's norm (Davidson and Szarek, Theorem II.13)",
    states="Prob(spectral_norm(G)^2 >= v) <= exp(-t^2/2)",
    given=[normal("G", "rows*width"), "t >= 0", "v >= (sqrt(rows) + sqrt(width) + t)^2"],
)
matrices.cited(
    ".bartlett",
    f"The mean and the variance of a Wishart matrix's log determinant ({MUIRHEAD}, section 3.2)",
    states=f"{full_rank('G')} and integrable({LOG_DET}^2)"
    f" and Mean({LOG_DET}) == width*log(2*v) + {DIGAMMAS} and Var({LOG_DET}) == {TRIGAMMAS}",
    given=GAUSSIAN,
)

# Independence.
pairs = textbook.section(
    vars={"U": "random matrix(rows, width)", "V": "random matrix(height, size)"}
)
pairs.cited(
    ".fubini",
    "Fubini's theorem for independent variables (Durrett, Probability: Theory and Examples, "
    "section 2.1)",
    states="Prob(f(U, V, W) >= t) <= p",
    given=["independent(U, V, W)", "ForAll(Prob(f(U, V, w) >= t) <= p, w)"],
    vars={"W": "random matrix(length, depth)", "w": "matrix(length, depth)", "t p": "real"}
    | {"f": "function(matrix(rows, width), matrix(height, size), matrix(length, depth))"},
)

# Information, on any alphabets.
signals = pairs.section(vars={"Y R": "random vector(length)", "W": "random vector(depth)"})
signals.cited(
    ".processing",
    f"The data processing inequality ({POLYANSKIY}, chapter 3)",
    states="finite_MI(U, Y) and MI(U; Y) <= MI(V; Y)",
    given=["markov_chain(U, V, Y)", "finite_MI(V, Y)"],
)
signals.cited(
    ".chain",
    f"The chain rule of information ({POLYANSKIY}, chapter 3)",
    states="finite_MI(W, Y) and MI(vstack(J, W); Y) == MI(W; Y) + MI(J; Y | W)",
    given=["discrete(J)", "finite_MI(vstack(J, W), Y)"],
    vars={"J": "random integer"},
)
signals.cited(
    ".nonnegative",
    f"Information is not negative ({POLYANSKIY}, chapter 3)",
    states="MI(W; Y) >= 0",
    given=["finite_MI(W, Y)"],
)
SIDE = {"V": "random matrix(rows, size)", "cost": "random real", "t": "real"}
SIDE |= {"u": "matrix(rows, width)", "v": "matrix(rows, size)"}
SIDE["channel"] = "function(matrix(rows, width), vector(depth)) -> vector(length)"
SIDE["reference"] = "function(matrix(rows, size), vector(length)) -> vector(length)"
SIDE["g"] = "function(matrix(rows, width), matrix(rows, size))"
signals.cited(
    ".more",
    f"More data carry more information ({POLYANSKIY}, chapter 3)",
    states="finite_MI(U, Y) and MI(U; Y) <= MI(hstack(U, V); Y)",
    given=["finite_MI(hstack(U, V), Y)"],
    vars=SIDE,
)
LAWS = "channel(u, W), reference(v, R)"
signals.cited(
    ".golden",
    "The golden formula: I(U; Y | V) is at most the mean divergence of Y's law given U from any "
    f"law that V picks ({POLYANSKIY}, chapter 4)",
    states="finite_MI(hstack(U, V), Y) and MI(hstack(U, V); Y) - MI(V; Y) <= t",
    given=[
        *("discrete(V)", "independent(W, hstack(U, V))", "Y == channel(U, W)"),
        f"ForAll(finite_KL({LAWS}) and KL({LAWS}) == g(u, v), u, v)",
        *("g(U, V) <= cost", "integrable(cost)", "Mean(cost) <= t"),
    ],
    vars=SIDE,
    note="The left side is I(U; Y | V), by the chain rule.",
)

# Subspaces, each as its projector. That on the span of a matrix a is meet(a, a).
subspaces = matrices.section(vars={"U V": "random matrix(rows, rows)", "O": "matrix(rows, rows)"})


def is_uniform(P: str, dimension: str) -> str:
    """That the subspace has this dimension, and a law that no rotation changes."""
    projects = f"AlmostSurely(symmetric({P}) and {P}*{P} == {P} and rank({P}) == {dimension})"
    return f"{projects} and ForAll(implies(orthonormal(O), TV(O*{P}*O.T, {P}) == 0), O)"


subspaces.cited(
    ".uniform",
    "A normal matrix's span is uniform on the Grassmann manifold (Chikuse, Statistics on Special "
    "Manifolds, section 2.2)",
    states=is_uniform("meet(G, G)", "width"),
    given=GAUSSIAN,
)
subspaces.cited(
    ".complement",
    "The complement of a uniform subspace is uniform (Mattila, Geometry of Sets and Measures in "
    "Euclidean Spaces, chapter 3)",
    states="TV(U, I(rows) - V) == 0",
    given=[is_uniform("U", "width"), is_uniform("V", "rows - width")],
)

# Szarek's constant is exp(szarek), which is universal: it depends on no size and on no model.
NETS = {"a": "matrix(rows, width)", "pick": "function(matrix(rows, width)) -> integer"}
NETS |= {"centre": "function(integer) -> matrix(rows, width)", "e": "real"}
VARIABLES = """rows width a e pick centre net m1 m2 n1 n2 sigma L rho m k s t kappa1 kappa2 upsilon1
upsilon2 A B X Y Z x z A_other B_other W_A W_B coins_A coins_B label classes decode"""
paper.opaque("szarek", "the logarithm of Szarek's constant", free_of=VARIABLES.split())
SZAREK = {"net": "szarek"}
BASIS, SIZE = "centre(pick(a))", "width*(rows - width)*(net - log(e))"
# `pick` numbers a basis whose span is within e of that of a, among at most exp(SIZE) of them.
ROUNDS = f"1 <= pick(a) <= floor(exp({SIZE})) and orthonormal({BASIS})"
ROUNDS += f" and spectral_norm(meet(a, a) - {BASIS}*{BASIS}.T) <= e"
IS_NET = f"ForAll(implies(pd(a.T*a), {ROUNDS}), a)"
textbook.cited(
    ".net",
    "Nets of the Grassmann manifold in the operator norm (Szarek, Nets of Grassmann manifold and "
    "orthogonal group, 1982)",
    states=at(f"Exists({IS_NET}, pick, centre)", SZAREK),
    given=["1 <= width <= rows", "0 < e <= 1"],
    vars=NETS,
)

# Equal laws.
laws = subspaces.section(vars={"W": "random matrix(rows, width)", "coin toss": "random real"})
FUNCTIONS = {"f": "function(matrix(rows, rows), real) -> matrix(rows, width)"}
FUNCTIONS["g"] = "function(matrix(rows, width))"
FUNCTIONS["h"] = "function(matrix(rows, rows), matrix(rows, width))"
laws = laws.section(vars=FUNCTIONS)
TRANSFERRED = "Prob(h(U, f(U, coin)) > 0) == Prob(h(V, W) > 0)"
laws.cited(
    ".transfer",
    "The transfer theorem (Kallenberg, Foundations of Modern Probability, second edition, "
    "Theorem 6.10)",
    states=f"Exists(ForAll({TRANSFERRED}, h), f)",
    given=["TV(U, V) == 0", "coin ~ Uniform(0, 1)", "independent(U, coin)"],
)
laws.cited(
    ".law",
    "A law is fixed by the probabilities of all sets (Durrett, section 1.2)",
    states=normal("G", "rows*width"),
    given=[normal("W", "rows*width"), "ForAll(Prob(g(G) > 0) == Prob(g(W) > 0), g)"],
)
laws.cited(
    ".product",
    "The joint law of independent variables is the product of their laws (Durrett, section 2.1)",
    states="Prob(h(G, coin) > 0) == Prob(h(W, toss) > 0)",
    given=[
        *("TV(vec(G), vec(W)) == 0", "ForAll(Prob(coin <= t) == Prob(toss <= t), t)"),
        *("independent(G, coin)", "independent(W, toss)"),
    ],
    vars={"h": "function(matrix(rows, width), real)"},
)
