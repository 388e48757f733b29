"""Our proof of Theorem 4: the means, and the theorem for the estimator of Section V-A.

Here all that comes from the data is random. Of the coefficients the proof needs that s of them are
signs, and (26). The noise must be white, with no heavier tail at 0.4 than a Gaussian.
"""

from kronproof import chain, use
from kronproof_checks.minimax.converse import factors, recovery
from kronproof_checks.minimax.converse.observations import TAIL
from kronproof_checks.minimax.converse.recovery import DICTIONARY, LABEL, NTH, each_sample
from kronproof_checks.minimax.converse.theorem4 import LEADING
from kronproof_checks.minimax.setting import at, beside, renamed

REPAIRED = f"{LEADING} + 16*atoms^2*N*exp(-0.08/sigma^2)"
SHARPENED_LEADING = "4.05*atoms/N*(sigma^2/s*(p1^2 + p2^2) + 1.21*(p1 + p2))"
SHARPENED = f"{SHARPENED_LEADING} + 4*atoms^2*N*{TAIL}"

NOISE = "Table([1/2, 1/2], [1/10, -1/10])"
at_random = recovery.outcome.section(
    vars={names: f"random {type}" for names, type in recovery.OF_THE_DATA.items()}
    | {"Z": "random matrix(p1, p1, (n, 1, N))", "Z1 Z2": "random matrix(p1, p1)", "q": "real"}
    | {"Q": "matrix(p1*p2, p1*p2)", "w error off_A off_B large": "random real"},
    case={"W1": [[NOISE]], "W": [[[NOISE]]], "A_tilde B_tilde": [[f"1 + {NOISE}"]]}
    | {"Z": [[[1]]], "Z1 Z2 Q": [[1]], "q w": 1, "error off_A off_B large": 0},
)
claim = at_random.claim

WHITE = "Mean(vec(X1)*vec(X1).T) == single*I(p1*p2)"  # (26)
SAMPLE = ["independent(X1, W1)", "integrable(norm(W1)^2)", "norm(X1)^2 == s", WHITE]
SAMPLE += ["Mean(W1) == Zero(p1, p2)"]
SAMPLE += ["Mean(W1.T*W1) == p1*sigma^2*I(p2)", "Mean(W1*W1.T) == p2*sigma^2*I(p1)"]
SAMPLES = ["independent(hstack(X[n], W[n]), (n, 1, N))", *map(each_sample, SAMPLE)]

claim(".gaussian", f"Prob(Abs(w) >= 0.4) == {TAIL}", given=["w ~ Normal(0, sigma^2)"])
ALIKE = ["independent(Z[n], (n, 1, N))", each_sample("Mean(Z[n]) == A and Mean(norm(Z[n])^2) <= q")]
claim(".average", "Mean(norm(Sum(Z[n], (n, 1, N))/N - A)^2) <= q/N", given=ALIKE)
claim(".quadratic", "Mean(w) == single*trace(Q)", given=[WHITE, "w == inner(vec(X1), Q*vec(X1))"])
FACTORS = ["independent(Z1, Z2)", "Mean(Z1) == q*I(p1)", "integrable(Z2)", "trace(Z2) == s"]
claim(".product", "Mean(w) == q*s", given=[*FACTORS, "w == trace(Z1*Z2)", "integrable(w)"])
claim(
    ".centre",
    "Mean(Z1) == A",
    given=["Mean(inner(Mean(Z1) - A, Z1)) == inner(Mean(Z1) - A, A)"],
    note="The mean of a matrix is known from those of its inner products.",
)
recovery.claim(".stretch", "spectral_norm(A) <= 1 + r1", given=recovery.RADII[:1])
STRETCHES = [use(".stretch"), at(f"{LABEL}.stretch", factors.EXCHANGED)]


def of_a_factor(name: str, A: str, B: str, size: str, other: str, X: str, Xt: str, W: str) -> str:
    """Bounds the mean square distance of one of the oracle's matrices from its mean."""
    signal, noise = f"{A}*{X}*{B}.T*{Xt}", f"{W}*{Xt}"
    term, centre = f"{size}/s*({A}*{X}*{B}.T + {W})*{Xt}", f"trace({B})/{other}*{A}"
    most, bias = f"{size}^2*(1.21 + {size}*sigma^2/s)", f"(Mean({term}) - {centre})"
    # The signal's part of the bias is a quadratic form in vec(X), whose covariance is (26).
    form = f"kron(B.T, A.T*{bias})" if A == "A" else f"kron(B.T*{bias}, A.T)"
    along = use(".quadratic", w=f"inner({bias}, {signal})", Q=form)
    uses = [along, use(".centre", Z1=term, A=centre, p1=size)]
    claim(f"{name}.mean", f"Mean({term}) == {centre}", given=SAMPLE, uses=uses)

    stretched = "spectral_norm(A)*spectral_norm(B)*norm(X1)^2"
    recovery.claim(f"{name}.norms", f"norm({signal}) <= {stretched}")
    recovery.claim(
        f"{name}.energy",
        chain(f"norm({signal})^2")
        .le(f"({stretched})^2", uses=[f"{name}.norms"])
        .le("((1 + r1)*(1 + r2))^2*s^2", uses=STRETCHES)
        .le("1.21*s^2", uses=[".radii"]),
        given=[*DICTIONARY, "norm(X1)^2 == s"],
    )
    gram = "W1.T*W1" if W == "W1" else "W1*W1.T"
    parts = {"Z1": gram, "Z2": f"{Xt}*{X}", "w": f"norm({noise})^2", "p1": other}
    claim(
        f"{name}.square",
        chain(f"Mean(norm({term})^2)")
        .eq(f"({size}/s)^2*(Mean(norm({signal})^2) + Mean(norm({noise})^2))")
        .le(f"({size}/s)^2*(1.21*s^2 + Mean(norm({noise})^2))", uses=[f"{name}.energy"])
        .eq(most, uses=[use(".product", parts, q=f"{size}*sigma^2")]),
        given=[*DICTIONARY, *SAMPLE],
    )

    each = [at(f"{LABEL}{name}.{x}", NTH, for_all=recovery.EACH_SAMPLE) for x in ("mean", "square")]
    average = use(".average", {"Z[n]": renamed(term, NTH)}, A=centre, q=most, p1=size)
    spread = f"norm(Sum({renamed(term, NTH)}, (n, 1, N))/N - {centre})^2"
    bound = f"integrable({spread}) and Mean({spread}) <= {most}/N"
    claim(f"{name}.spread", bound, given=[*DICTIONARY, *SAMPLES], uses=[*each, average])
    return spread


SPREADS = [
    of_a_factor(".first", "A", "B", "p1", "p2", "X1", "X1.T", "W1"),
    of_a_factor(".second", "B", "A", "p2", "p1", "X1.T", "X1", "W1.T"),
]

# The union bound, over the entries of a sample and then over the samples.
ROW, SMALL = "All(Abs(W1[i, j]) < 0.4, (j, 1, p2))", recovery.SMALL_NOISE
RARE, IN_A_SAMPLE = recovery.each_entry("Prob(Abs(W1[i, j]) >= 0.4) <= q"), f"Prob(not {SMALL})"
FAILED = f"Indicator(not {each_sample(SMALL)})"
ROWS = f"All(Prob(not {ROW}) <= p2*q, (i, 1, p1))"
claim(".union.rows", f"{IN_A_SAMPLE} <= p1*(p2*q)", given=[ROWS])
claim(".union.sample", f"{IN_A_SAMPLE} <= p1*(p2*q)", given=[RARE], uses=[".union.rows"])
samples = use(".union.sample", W1="W[n]", for_all=recovery.EACH_SAMPLE)
claim(".union", f"Mean({FAILED}) <= N*p1*p2*q", given=[each_sample(RARE)], uses=[samples])

STARS = recovery.ORACLE | {"failed": FAILED}
MEANS = [f"Mean(off_{x}) <= {p}^2*(1.21 + {p}*sigma^2/s)/N" for x, p in (("A", "p1"), ("B", "p2"))]
LIGHT_TAILS = each_sample(renamed(RARE, {"q": TAIL}))


def conclude(label: str, way: str, most: str, note: str, case: dict[str, object]) -> None:
    """From the bound at every outcome to the bound `most` on the mean error."""
    bound, estimator = factors.WAYS[way]
    model = at_random.section(given=[*recovery.MODEL, *estimator], case=case)
    model.claim(
        f".{way}.surely",
        f"{factors.ERROR} <= {bound.format(*SPREADS)} + 4*atoms*{FAILED}",
        uses=[use(".oracle", STARS), use(f".{way}.outcome", STARS)],
    )
    surely = f"error <= {bound.format('off_A', 'off_B')} + 4*atoms*large"
    given = [surely, *MEANS, f"Mean(large) <= N*p1*p2*{TAIL}"]
    claim(f".{way}.mean", f"Mean(error) <= {most}", given=given, uses=["136.repaired.tail"])
    model.claim(
        label,
        f"Mean({factors.ERROR}) <= {most}",
        given=[*SAMPLES, LIGHT_TAILS],
        uses=[
            *(f".{way}.surely", ".first.spread", ".second.spread", use(".union", q=TAIL)),
            use(
                f".{way}.mean",
                error=factors.ERROR,
                off_A=SPREADS[0],
                off_B=SPREADS[1],
                large=FAILED,
            ),
            *beside("26", "128", ".gaussian"),
        ],
        note=note,
    )


FIXED_RADIUS = "The estimated columns are scaled to norm 1, and the radius does not shrink with N."
conclude("theorem4.sharpened", "scaling", SHARPENED, FIXED_RADIUS, {})
OWN_ESTIMATOR = "This is the paper's own estimator. Symmetric signs give the covariance (26)."
PROJECTED: dict[str, object] = {"A_hat B_hat": [[f"Min(1, 1 + {NOISE})"]]}
conclude("theorem4.repaired", "projection", REPAIRED, OWN_ESTIMATOR, PROJECTED)
