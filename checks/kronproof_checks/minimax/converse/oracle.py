"""Our proof of Theorem 4: the means, and the theorem for the estimator of Section V-A.

Here all that comes from the data is random. Of the coefficients the proof needs that s of them are
signs, and (26). The noise must be white, with no heavier tail at 0.4 than a Gaussian.
"""

from functools import partial

from kronproof import chain
from kronproof_checks.minimax.converse import factors, recovery
from kronproof_checks.minimax.converse.recovery import DICTIONARY, EXCHANGED, NTH, by, each_sample
from kronproof_checks.minimax.converse.theorem4 import LEADING, beside
from kronproof_checks.minimax.setting import paper

REPAIRED = f"{LEADING} + 16*atoms^2*N*exp(-0.08/sigma^2)"
SHARPENED_LEADING = "4.05*atoms/N*(sigma^2/s*(p1^2 + p2^2) + 1.21*(p1 + p2))"
TAIL = "erfc(0.4/(sigma*sqrt(2)))"  # 2Q(0.4/σ)
SHARPENED = f"{SHARPENED_LEADING} + 4*atoms^2*N*{TAIL}"

TYPES = recovery.FACTORS | {name: f"random {type}" for name, type in recovery.OF_THE_DATA.items()}
TYPES |= {"Z": "random matrix(p1, p1, (n, 1, N))", "q": "real", "w": "random real"}
TYPES |= dict.fromkeys(("Z1", "Z2"), "random matrix(p1, p1)") | {"Q": "matrix(p1*p2, p1*p2)"}
TYPES |= {"A_test": TYPES["A"], "B_test": TYPES["B"]}
NOISE = "Table([1/2, 1/2], [1/10, -1/10])"
CASE = recovery.CASE | {"W1": [[NOISE]], "W": [[[NOISE]]], "Z": [[[1]]], "q": 1, "w": 1}
CASE |= {name: [[1]] for name in ("Z1", "Z2", "Q", "A_test", "B_test")} | {"i": 1}
CASE |= {name: [[f"1 + {NOISE}"]] for name in ("A_tilde", "B_tilde")}
claim = partial(recovery.claim, vars=TYPES, case=CASE)
EACH_SAMPLE = {"for_all": ("n", 1, "N")}

WHITE = "Mean(vec(X1)*vec(X1).T) == single*I(p1*p2)"  # (26)
INDEPENDENT = ["independent(X1, W1)", "integrable(norm(W1)^2)"]
SAMPLE = [*INDEPENDENT, "norm(X1)^2 == s", WHITE, "Mean(W1) == Zero(p1, p2)"]
SAMPLE += ["Mean(W1.T*W1) == p1*sigma^2*I(p2)", "Mean(W1*W1.T) == p2*sigma^2*I(p1)"]
SAMPLES = ["independent(hstack(X[n], W[n]), (n, 1, N))", *map(each_sample, SAMPLE)]
LIGHT_TAILS = each_sample(recovery.each_entry(f"Prob(Abs(W1[i, j]) >= 0.4) <= {TAIL}"))

claim("gaussian", f"Prob(Abs(w) >= 0.4) == {TAIL}", given=["w ~ Normal(0, sigma^2)"], case={})
claim(
    "average",
    "Mean(norm(Sum(Z[n], (n, 1, N))/N - A)^2) <= q/N",
    given=[
        "independent(Z[n], (n, 1, N))",
        "All(Mean(Z[n]) == A and Mean(norm(Z[n])^2) <= q, (n, 1, N))",
    ],
)
claim(
    "quadratic",
    "Mean(w) == single*trace(Q)",
    given=[WHITE, "w == inner(vec(X1), Q*vec(X1))"],
)
claim(
    "product",
    "Mean(w) == q*s",
    given=[
        *("independent(Z1, Z2)", "Mean(Z1) == q*I(p1)", "integrable(Z2)"),
        *("trace(Z2) == s", "w == trace(Z1*Z2)", "integrable(w)"),
    ],
)
claim(
    "centre",
    "Mean(Z1) == A",
    given=["Mean(inner(Mean(Z1) - A, Z1)) == inner(Mean(Z1) - A, A)"],
    note="The mean of a matrix is known from those of its inner products.",
)
recovery.claim("stretch", "spectral_norm(A) <= 1 + r1", given=DICTIONARY[2:3])


def of_a_factor(name: str, A: str, B: str, size: str, other: str, X: str, Xt: str, W: str) -> str:
    """Bounds the mean square distance of one of the oracle's matrices from its mean."""
    signal, noise = f"{A}*{X}*{B}.T*{Xt}", f"{W}*{Xt}"
    term, centre = f"{size}/s*({A}*{X}*{B}.T + {W})*{Xt}", f"trace({B})/{other}*{A}"
    most = f"{size}^2*(1.21 + {size}*sigma^2/s)"
    test = f"{A}_test"
    # As a quadratic form in vec(X), whose covariance is (26).
    form = "kron(B.T, A.T*A_test)" if A == "A" else "kron(B.T*B_test, A.T)"
    claim(
        f"{name}.along",
        f"Mean(inner({test}, {term})) == inner({test}, {centre})",
        given=SAMPLE,
        uses=[by("quadratic", {"w": f"inner({test}, {signal})", "Q": form})],
    )
    claim(
        f"{name}.mean",
        f"Mean({term}) == {centre}",
        given=SAMPLE,
        uses=[
            by(f"{name}.along", {test: f"Mean({term}) - {centre}"}),
            by("centre", {"Z1": term, "A": centre, "p1": size}),
        ],
    )
    gram = "W1.T*W1" if W == "W1" else "W1*W1.T"
    parts = {"Z1": gram, "Z2": f"{Xt}*{X}", "w": f"norm({noise})^2", "p1": other}
    claim(
        f"{name}.noise",
        f"Mean(norm({noise})^2) == {size}*sigma^2*s",
        given=SAMPLE,
        uses=[by("product", parts | {"q": f"{size}*sigma^2"})],
    )
    stretched = "spectral_norm(A)*spectral_norm(B)*norm(X1)^2"
    recovery.claim(f"{name}.norms", f"norm({signal}) <= {stretched}")
    recovery.claim(
        f"{name}.energy",
        chain(f"norm({signal})^2")
        .le(f"({stretched})^2", uses=[by(f"{name}.norms")])
        .le("((1 + r1)*(1 + r2))^2*s^2", uses=[by("stretch"), by("stretch", EXCHANGED)])
        .le("1.21*s^2", uses=[by("radii")]),
        given=[*DICTIONARY, "norm(X1)^2 == s"],
    )
    claim(
        f"{name}.square",
        chain(f"Mean(norm({term})^2)")
        .eq(f"({size}/s)^2*(Mean(norm({signal})^2) + Mean(norm({noise})^2))")
        .le(f"({size}/s)^2*(1.21*s^2 + Mean(norm({noise})^2))", uses=[by(f"{name}.energy")])
        .eq(most, uses=[by(f"{name}.noise")]),
        given=[*DICTIONARY, *SAMPLE],
    )
    claim(
        f"{name}.moments",
        each_sample(f"Mean({term}) == {centre} and Mean(norm({term})^2) <= {most}"),
        given=[*DICTIONARY, *SAMPLES],
        uses=[by(f"{name}.{x}", NTH, **EACH_SAMPLE) for x in ("mean", "square")],
    )
    spread = f"norm(Sum({recovery.of_the_nth(term)}, (n, 1, N))/N - {centre})^2"
    at = {"Z[n]": recovery.of_the_nth(term), "A": centre, "q": most, "p1": size}
    claim(
        f"{name}.spread",
        f"integrable({spread}) and Mean({spread}) <= {most}/N",
        given=[*DICTIONARY, *SAMPLES],
        uses=[by(f"{name}.moments"), by("average", at)],
    )
    return spread


SPREADS = [
    of_a_factor("first", "A", "B", "p1", "p2", "X1", "X1.T", "W1"),
    of_a_factor("second", "B", "A", "p2", "p1", "X1.T", "X1", "W1.T"),
]
FAILED = f"Indicator(not {each_sample(recovery.SMALL_NOISE)})"


def union(name: str, event: str, limits: tuple[str, int, str], each: str, *given: str) -> None:
    """The union bound over one index, for events whose chances are at most `each`."""
    span = "({}, {}, {})".format(*limits)
    claim(
        f"union.{name}",
        f"Prob(not All({event}, {span})) <= {limits[2]}*{each}",
        given=[*given, f"All(Prob(not {event}) <= {each}, {span})"],
    )


ROW = "All(Abs(W1[i, j]) < 0.4, (j, 1, p2))"
union("row", "Abs(W1[i, j]) < 0.4", ("j", 1, "p2"), "q", "1 <= i <= p1")
union("rows", ROW, ("i", 1, "p1"), "(p2*q)")
union("samples", recovery.of_the_nth(recovery.SMALL_NOISE), ("n", 1, "N"), "(p1*(p2*q))")
RARE = recovery.each_entry("Prob(Abs(W1[i, j]) >= 0.4) <= q")
claim(
    "union.sample",
    f"Prob(not {recovery.SMALL_NOISE}) <= p1*(p2*q)",
    given=[RARE],
    uses=[by("union.row", for_all=("i", 1, "p1")), by("union.rows")],
)
claim(
    "union",
    f"Mean({FAILED}) <= N*p1*p2*q",
    given=[each_sample(RARE)],
    uses=[by("union.sample", NTH, **EACH_SAMPLE), by("union.samples")],
)
STARS = dict(zip(("A_star", "B_star"), recovery.ORACLE, strict=True)) | {"failed": FAILED}
MODEL = [*DICTIONARY, *recovery.SAMPLES, *recovery.ESTIMATOR]


NUMBERS = dict.fromkeys(("error", "off_A", "off_B", "large"), "random real")
AVERAGED = dict(zip(NUMBERS, (factors.ERROR, *SPREADS, FAILED), strict=True))


def conclude(label: str, way: str, most: str, note: str, bound: str, *estimator: str) -> None:
    """From the bound at every outcome to the bound `most` on the mean error."""
    cut_down = dict.fromkeys(("A_hat", "B_hat"), ((f"Min(1, 1 + {NOISE})",),))
    case = CASE | (cut_down if way == "projection" else {})
    claim(
        f"{way}.surely",
        f"{factors.ERROR} <= {bound.format(*SPREADS)} + 4*atoms*{FAILED}",
        given=[*MODEL, *estimator],
        uses=[by("oracle", STARS), by(f"{way}.outcome", STARS)],
        case=case,
    )
    claim(
        f"{way}.mean",
        f"Mean(error) <= {most}",
        given=[
            f"error <= {bound.format('off_A', 'off_B')} + 4*atoms*large",
            "Mean(off_A) <= p1^2*(1.21 + p1*sigma^2/s)/N",
            "Mean(off_B) <= p2^2*(1.21 + p2*sigma^2/s)/N",
            f"Mean(large) <= N*p1*p2*{TAIL}",
        ],
        vars=NUMBERS,
        case=CASE | dict.fromkeys(NUMBERS, 0),
        uses=["136.repaired.tail"],
    )
    paper.claim(
        label,
        f"Mean({factors.ERROR}) <= {most}",
        given=[*MODEL, *estimator, *SAMPLES, LIGHT_TAILS],
        uses=[
            *map(by, (f"{way}.surely", "first.spread", "second.spread")),
            *(by("union", {"q": TAIL}), by(f"{way}.mean", AVERAGED)),
            *beside("26", "128", "theorem4.sharpened.gaussian"),
        ],
        vars=TYPES,
        case=case,
        note=note,
    )


FIXED_RADIUS = "The estimated columns are scaled to norm 1, and the radius does not shrink with N."
conclude("theorem4.sharpened", "scaling", SHARPENED, FIXED_RADIUS, *factors.SCALING)
OWN_ESTIMATOR = "This is the paper's own estimator. Symmetric signs give the covariance (26)."
conclude("theorem4.repaired", "projection", REPAIRED, OWN_ESTIMATOR, *factors.PROJECTION)
