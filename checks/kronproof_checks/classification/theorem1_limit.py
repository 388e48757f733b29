"""Theorem 1: the limit (8), for the model (2) and the maximum-likelihood rule.

A signal of class k is D[k] x + σz. `rule` is the classifier, at each σ.
"""

from functools import partial

from hypothesis import given
from sympy import log

from kronproof import chain, use
from kronproof.constructions import dense_joint_rank, planted_pair
from kronproof.formulas import classification_diversity as formulas
from kronproof.formulas.classification_symbols import sigma
from kronproof.numeric import measured_diversity
from kronproof_checks.classification import theorem1_classes as classes
from kronproof_checks.classification.setting import L, at, draws, paper
from kronproof_checks.classification.shapes import Shape, seeds, shapes
from kronproof_checks.classification.textbook import REALS, tends_to
from kronproof_checks.classification.theorem1_classes import for_classes, for_pairs
from kronproof_checks.classification.theorem1_converse import log_lower
from kronproof_checks.classification.theorem1_pair import r_star
from kronproof_checks.classification.theorem1_upper import log_upper

# A function between two multiples of t^d has the order d.
NUMBERS = REALS | dict.fromkeys(("low", "high", "value"), "real")
NUMBERS |= {"own": "real[1..L]", "both": "real[1..L, 1..L]", "top": "real[1..L, 1..L]"}
on_numbers = partial(paper.claim, vars=NUMBERS, provenance="ours")
BETWEEN = "exp(low + d*log(t)) <= {} <= exp(high + d*log(t))"
squeezed = {"f": "log(f(t))/log(t)", "below": "d + high/log(t)", "above": "d + low/log(t)"}


def has_order(f: str, d: object) -> str:
    """That log f / log t is defined for small t, and tends to d."""
    return f"Eventually(t <= 0 or {f} > 0, t, 0) and {tends_to(f'log({f})/log(t)', d)}"


NEAR = "ForAll(implies(0 < t < e, {}), t)".format
BOUNDS = ["0 < e <= 1", NEAR(BETWEEN.format("f(t)"))]
on_functions = partial(
    on_numbers, given=BOUNDS, case={"e": 1, "low": 0, "high": 0, "d": 0, "f": "Lambda(1, t)"}
)
on_functions("8.between", NEAR("{below} <= {f} <= {above}".format(**squeezed)))
on_functions(
    "8.order",
    has_order("f(t)", "d"),
    uses=[
        "8.between",
        use("textbook.squeeze", {name: f"Lambda({x}, t)" for name, x in squeezed.items()}),
    ],
)

TYPES = classes.TYPES | {"A": "matrix(m1, n1, (k, 1, L))", "B": "matrix(m2, n2, (k, 1, L))"}
TYPES |= {"D": "matrix(m1*m2, n1*n2, (k, 1, L))", "t": "real"}
TYPES |= {"x": "random vector(n1*n2)", "z": "random vector(m1*m2)"}
TYPES["rule"] = "function(vector(m1*m2), real) -> integer"
CASE = classes.CASE | dict.fromkeys("ABD", [[[1]]] * 2) | {"x": draws(1, 1), "z": draws(1, 1)}
CASE |= {"sigma": "1/2", "rule": "Lambda(1, (w, vector(1)), t)"}
claim = partial(paper.claim, vars=TYPES, case=CASE, provenance="ours")


def in_model(fact: str, noise: str = "sigma") -> str:
    """A fact on the covariances S[k], the signals y[k] and `guess`, in the model's terms."""
    for k in "kijab":
        fact = fact.replace(f"S[{k}]", f"(D[{k}]*D[{k}].T)")
    fact = fact.replace("guess(y[k])", "rule(y[k], sigma)").replace("guess(w)", "rule(w, sigma)")
    return fact.replace("y[k]", "(D[k]*x + sigma*z)").replace("sigma", noise)


RANKS = ["D[k] == kron(B[k], A[k])", "rank(A[k]) == n1", "rank(B[k]) == n2"]
KRONECKER = [*map(for_classes, RANKS)]
LEAST_RANK = [for_pairs("i == j or r_star <= rank(hstack(D[i], D[j]))"), *classes.TWO]
LEAST_RANK.append("rank(hstack(D[a], D[b])) == r_star")
STANDARD = ["x ~ Normal(0, I(n1*n2))", "z ~ Normal(0, I(m1*m2))", "independent(x, z)"]
RULE = f"ForAll(implies(t > 0, {in_model(classes.LIKELIEST, 't')}), t)"
PROBLEM = [*KRONECKER, *LEAST_RANK, *STANDARD, RULE]

# The model meets the hypotheses of the bounds.
RANKED = [*map(in_model, classes.RANKED)]
for number, fact in enumerate(RANKED, 1):
    facts = LEAST_RANK[:1] if "j" in fact else [*KRONECKER, *LEAST_RANK]
    claim(f"theorem1.ranks.{number}", fact, given=facts)
claim("theorem1.signals", in_model(classes.SIGNALS), given=STANDARD)
claim("theorem1.rule", in_model(classes.LIKELIEST), given=[RULE])

# Finitely many classes have bounds `least` and `most` on their nonzero eigenvalues.
paper.claim(
    "theorem1.last",
    chain("eigenvalue(S, l)").eq("singular_value(S, l)").gt("0"),
    given=["psd(S)", "1 <= l <= m1*m2", "l <= rank(S)"],
    vars={"S": "matrix(m1*m2, m1*m2)"},
    provenance="ours",
)
OWN, BOTH = in_model("S[k]"), in_model("S[i] + S[j]")
JOINT = in_model(classes.JOINT)
SPECTRA = {"own[k]": f"eigenvalue({OWN}, n1*n2)", "both[i, j]": f"eigenvalue({BOTH}, {JOINT})"}
SPECTRA["top[i, j]"] = f"lambda_max({BOTH})"


def extremes(own: str, both: str, top: str) -> dict[str, str]:
    """The two bounds, from these terms in k, or in i and j."""
    closest = f"Min(Min(If(i == j, 1, {both}), (j, 1, L)), (i, 1, L))"
    most = f"Max(1, Max(Max({top}, (j, 1, L)), (i, 1, L)))"
    return {"least": f"Min(1, Min({own}, (k, 1, L)), {closest}/2)", "most": most}


inside = [for_classes("least <= own[k]"), for_pairs("i == j or 2*least <= both[i, j]")]
inside += [for_pairs("i == j or top[i, j] <= most"), "0 < least <= 1", "most > 0"]
on_numbers(
    "theorem1.extremes",
    at(" and ".join(inside), extremes(*SPECTRA)),
    given=["L >= 1", for_classes("own[k] > 0"), for_pairs("i == j or both[i, j] > 0")],
)
claim(
    "theorem1.own",
    for_classes(f"{SPECTRA['own[k]']} > 0"),
    given=RANKED,
    uses=[use("theorem1.last", {"S": OWN, "l": "n1*n2"}, for_all=("k", 1, "L"))],
)
APART = {"low[i, j]": "r_star", "high[i, j]": f"rank({BOTH})", "a": "i", "b": "j"}
claim(
    "theorem1.both",
    f"{SPECTRA['both[i, j]']} > 0",
    given=[*RANKED, *classes.INDICES, "i != j"],
    uses=[use("theorem1.last", {"S": BOTH, "l": JOINT}), use("theorem1.one_pair", APART)],
)
claim(
    "theorem1.row",
    f"All(i == j or {SPECTRA['both[i, j]']} > 0, (j, 1, L))",
    given=[*RANKED, classes.INDICES[0]],
    uses=[use("theorem1.both", for_all=("j", 1, "L"))],
)
claim(
    "theorem1.rows",
    for_pairs(f"i == j or {SPECTRA['both[i, j]']} > 0"),
    given=RANKED,
    uses=[use("theorem1.row", for_all=("i", 1, "L"))],
)

BOUNDED = [*map(in_model, (classes.SMALLEST, *classes.WITHIN)), "least <= 1"]
CLOSEST = in_model("rank(S[a] + S[b]) == r_star")
claim("theorem1.ranks.closest", CLOSEST, given=LEAST_RANK)
MODEL = [*RANKED, *classes.TWO, CLOSEST, *STANDARD, RULE, *BOUNDED]
INSTANCE = {x: in_model(x) for x in ("S[k]", "y[k]")}
INSTANCE["guess"] = "Lambda(rule(w, sigma), (w, vector(m1*m2)))"
LOW, HIGH = (
    log(factor) + bound(r_star).subs(sigma, 1)
    for factor, bound in ((2 / L, log_lower), (2 * L, log_upper))
)
CONSTANTS = {"low": f"({LOW})", "high": f"({HIGH})", "d": "(r_star - n1*n2)"}
on_numbers(
    "theorem1.constants",
    at(BETWEEN.format("value"), CONSTANTS | {"t": "sigma"}),
    given=[f"2*{classes.BELOW}/L <= value <= 2*L*{classes.ABOVE}"],
)
claim("theorem1.noise", "sigma^2 <= least", given=["sigma < least", "least <= 1"])
P_E = in_model(classes.P_E)
claim(
    "theorem1.bounds",
    at(BETWEEN, CONSTANTS | {"t": "sigma"}).format(P_E),
    given=[*MODEL, "sigma < least"],
    uses=[
        *("theorem1.signals", "theorem1.rule", "theorem1.noise"),
        *(use("theorem1.upper", INSTANCE), use("theorem1.lower", INSTANCE)),
        use("theorem1.constants", {"value": P_E}),
    ],
    note="This is Theorem 1 at finite σ.",
)
ERROR = in_model(classes.P_E, "t")
NEAR_0 = at(NEAR("{}"), {"e": "least"}).format
claim(
    "theorem1.near",
    NEAR_0(at(BETWEEN, CONSTANTS).format(ERROR)),
    given=MODEL,
    uses=[use("theorem1.bounds", {"sigma": "t"}, for_any=["t"])],
)
of_the_error = CONSTANTS | {"e": "least", "f": f"Lambda({ERROR}, t)"}
claim(
    "theorem1.limit",
    has_order(ERROR, CONSTANTS["d"]),
    given=MODEL,
    uses=["theorem1.near", use("8.order", of_the_error)],
)
claim(
    "theorem1",
    has_order(ERROR, formulas.theorem1.expression.subs(formulas.least_rank, r_star)),
    given=PROBLEM,
    uses=[
        *(f"theorem1.ranks.{number}" for number in (*range(1, len(RANKED) + 1), "closest")),
        *("theorem1.own", "theorem1.rows", use("theorem1.extremes", SPECTRA)),
        use("theorem1.limit", extremes(*SPECTRA.values())),
        *(use(x, logical=False) for x in ("theorem1.rank", "14.repaired", "8")),
    ],
    provenance="reconstructed",
    headline="Theorem 1",
)


@paper.property("theorem1.slope", cases=30, provenance="ours", uses=["theorem1.repaired"])
@given(shapes(6, planted=True), seeds)
def slope_for_any_intersection(shape: Shape, seed: int) -> None:
    """The slope of the exact error is r* − N, for classes in any position."""
    pair = planted_pair(*shape, seed)
    order = formulas.theorem1.at(
        r_star=dense_joint_rank(*pair), n1=shape.ranks[0], n2=shape.ranks[1]
    )
    assert abs(measured_diversity(*pair) - order) < 1e-4
