"""Theorem 1: the limit (8), for the model (2) and the maximum-likelihood rule.

A signal of class k is D[k] x + σz. `rule` is the classifier, at each σ.
"""

from sympy import log

from kronproof import use
from kronproof.formulas import classification_diversity as formulas
from kronproof.formulas.classification_symbols import sigma
from kronproof_checks.classification import theorem1_classes as classes
from kronproof_checks.classification.setting import L, at, draws, ours
from kronproof_checks.classification.textbook import REALS, tends_to
from kronproof_checks.classification.theorem1_classes import for_classes, for_pairs
from kronproof_checks.classification.theorem1_converse import log_lower
from kronproof_checks.classification.theorem1_pair import r_star
from kronproof_checks.classification.theorem1_upper import log_upper


def has_order(f: str, d: object) -> str:
    """That log f / log t is defined for small t, and tends to d."""
    return f"Eventually(t <= 0 or {f} > 0, t, 0) and {tends_to(f'log({f})/log(t)', d)}"


# A function between two multiples of t^d has the order d.
NEAR = "ForAll(implies(0 < t < e, {}), t)".format
BETWEEN = "exp(low + d*log(t)) <= {} <= exp(high + d*log(t))"
squeezed = {"f": "log(f(t))/log(t)", "below": "d + high/log(t)", "above": "d + low/log(t)"}
order = ours.section(
    "8",
    vars=REALS | {"low high": "real"},
    given=["0 < e <= 1", NEAR(BETWEEN.format("f(t)"))],
    case={"e": 1, "low high d": 0, "f": "Lambda(1, t)"},
)
order.claim(".between", NEAR("{below} <= {f} <= {above}".format(**squeezed)))
squeeze = use("textbook.squeeze", {name: f"Lambda({x}, t)" for name, x in squeezed.items()})
order.claim(".order", has_order("f(t)", "d"), uses=[".between", squeeze])

model = classes.classes.section(
    vars={"A": "matrix(m1, n1, (k, 1, L))", "B": "matrix(m2, n2, (k, 1, L))", "t": "real"}
    | {"D": "matrix(m1*m2, n1*n2, (k, 1, L))", "rule": "function(vector(m1*m2), real) -> integer"}
    | {"x": "random vector(n1*n2)", "z": "random vector(m1*m2)"},
    case={"A B D": [[[1]]] * 2, "x": draws(1, 1), "z": draws(1, 1), "sigma": "1/2"}
    | {"rule": "Lambda(1, (w, vector(1)), t)"},
)


def in_model(fact: str, noise: str = "sigma") -> str:
    """A fact on the covariances S[k], the signals y[k] and `guess`, in the model's terms."""
    for k in "kijab":
        fact = fact.replace(f"S[{k}]", f"(D[{k}]*D[{k}].T)")
    fact = fact.replace("guess(y[k])", "rule(y[k], sigma)").replace("guess(w)", "rule(w, sigma)")
    return fact.replace("y[k]", "(D[k]*x + sigma*z)").replace("sigma", noise)


KRONECKER = [
    *map(for_classes, ["D[k] == kron(B[k], A[k])", "rank(A[k]) == n1", "rank(B[k]) == n2"])
]
LEAST_RANK = [for_pairs("i == j or r_star <= rank(hstack(D[i], D[j]))"), *classes.TWO]
LEAST_RANK.append("rank(hstack(D[a], D[b])) == r_star")
STANDARD = ["x ~ Normal(0, I(n1*n2))", "z ~ Normal(0, I(m1*m2))", "independent(x, z)"]
RULE = f"ForAll(implies(t > 0, {in_model(classes.LIKELIEST, 't')}), t)"
PROBLEM = [*KRONECKER, *LEAST_RANK, *STANDARD, RULE]

# The model meets the hypotheses of the bounds.
RANKED, CLOSEST = [*map(in_model, classes.RANKED)], in_model("rank(S[a] + S[b]) == r_star")
*OF_CLASSES, APART = RANKED
for number, fact in enumerate(OF_CLASSES, 1):
    model.claim(f".ranks.{number}", fact, given=[*KRONECKER, *LEAST_RANK])
model.claim(".ranks.5", APART, given=LEAST_RANK[:1])
model.claim(".ranks.6", CLOSEST, given=LEAST_RANK)
model.claim(".signals", in_model(classes.SIGNALS), given=STANDARD)
model.claim(".rule", in_model(classes.LIKELIEST), given=[RULE])

# Finitely many classes have bounds `least` and `most` on their nonzero eigenvalues.
OWN, BOTH, JOINT = map(in_model, ("S[k]", "S[i] + S[j]", classes.JOINT))
SPECTRA = {"own[k]": f"eigenvalue({OWN}, n1*n2)", "both[i, j]": f"eigenvalue({BOTH}, {JOINT})"}
SPECTRA["top[i, j]"] = f"lambda_max({BOTH})"


def extremes(own: str, both: str, top: str) -> dict[str, str]:
    """The two bounds, from these terms in k, or in i and j."""
    closest = f"Min(Min(If(i == j, 1, {both}), (j, 1, L)), (i, 1, L))"
    most = f"Max(1, Max(Max({top}, (j, 1, L)), (i, 1, L)))"
    return {"least": f"Min(1, Min({own}, (k, 1, L)), {closest}/2)", "most": most}


inside = [for_classes("least <= own[k]"), for_pairs("i == j or 2*least <= both[i, j]")]
inside += [for_pairs("i == j or top[i, j] <= most"), "0 < least <= 1", "most > 0"]
model.claim(
    ".extremes",
    at(" and ".join(inside), extremes(*SPECTRA)),
    given=["L >= 1", for_classes("own[k] > 0"), for_pairs("i == j or both[i, j] > 0")],
    vars={"own": "real[1..L]", "both top": "real[1..L, 1..L]"},
)
own = use(".last", S=OWN, l="n1*n2")
model.claim(".own", f"{SPECTRA['own[k]']} > 0", for_all=("k", 1, "L"), given=RANKED, uses=[own])
apart = use(".one_pair", {"low[i, j]": "r_star", "high[i, j]": f"rank({BOTH})"}, a="i", b="j")
model.claim(
    ".both",
    f"i == j or {SPECTRA['both[i, j]']} > 0",
    for_all=[("j", 1, "L"), ("i", 1, "L")],
    given=RANKED,
    uses=[use(".last", S=BOTH, l=JOINT), apart],
)

# The bounds are two multiples of σ^(r* − N).
BOUNDED = [*map(in_model, (classes.SMALLEST, *classes.WITHIN)), "least <= 1"]
bounded = model.section(given=[*RANKED, *classes.TWO, CLOSEST, *STANDARD, RULE, *BOUNDED])
INSTANCE = {x: in_model(x) for x in ("S[k]", "y[k]")}
INSTANCE["guess"] = "Lambda(rule(w, sigma), (w, vector(m1*m2)))"
low = log(2 / L) + log_lower(r_star).subs(sigma, 1)
high = log(2 * L) + log_upper(r_star).subs(sigma, 1)
CONSTANTS = {"low": f"({low})", "high": f"({high})", "d": "(r_star - n1*n2)"}
bounded.claim(
    ".bounds",
    at(BETWEEN, CONSTANTS | {"t": "sigma"}).format(in_model(classes.P_E)),
    given=["sigma < least"],
    uses=[".signals", ".rule", use(".upper", INSTANCE), use(".lower", INSTANCE)],
    note="This is Theorem 1 at finite σ.",
)
ERROR = in_model(classes.P_E, "t")
its_order = use("8.order", CONSTANTS, e="least", f=f"Lambda({ERROR}, t)")
at_each_noise = use(".bounds", sigma="t", for_any=["t"])
bounded.claim(".limit", has_order(ERROR, CONSTANTS["d"]), uses=[at_each_noise, its_order])
model.claim(
    "theorem1",
    has_order(ERROR, formulas.theorem1.expression.subs(formulas.least_rank, r_star)),
    given=PROBLEM,
    uses=[
        *(f".ranks.{number}" for number in range(1, 7)),
        *(".own", ".both", use(".extremes", SPECTRA), use(".limit", extremes(*SPECTRA.values()))),
        *(use(x, logical=False) for x in (".rank", "14.repaired", "8")),
    ],
    provenance="reconstructed",
    headline="Theorem 1",
)
