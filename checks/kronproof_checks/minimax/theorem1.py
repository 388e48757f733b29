"""Theorem 1 and Corollary 1: (27), (28) and (35) to (37), with Remark 2.

In (35) and (36), t is Lemma 2's constant. The proof calls it t′, and the theorem's t is 1 − t′.
The paper does not state `two_rows`. Its absence is recorded once, as the erratum at (71).
"""

from sympy import And, Eq, Min, Or, Symbol, log, sqrt, symbols

from kronproof import chain, use
from kronproof.formulas import minimax_general as general
from kronproof.formulas.minimax_symbols import (
    K,
    N,
    Sigma_x,
    bits,
    c1,
    eps,
    r,
    s,
    sigma,
    sigma_a,
    t,
    two_rows,
)
from kronproof.matrices import norm
from kronproof_checks.minimax.generators import size
from kronproof_checks.minimax.lemma2 import informative, inside, one_set, separation
from kronproof_checks.minimax.lemma3 import estimate, gamma, lemma3, member, rival
from kronproof_checks.minimax.model import sparse_norm
from kronproof_checks.minimax.setting import (
    L,
    P,
    closest2,
    information,
    paper,
    risk,
    small_rate,
    small_scale,
    target,
)

c2 = 2 * (1 - t) * P / r**2
matched = Eq(c2 * eps, 8 * target)

# The outline.
outline = paper.claim(
    "28.range",
    small_scale,
    given=[t < 1, target < (1 - t) * P / 4 * Min(r**2, r**4 / (2 * K * P)), matched],
    note="The ε′ that gives the separation (28) must meet (30).",
)
paper.erratum(
    outline,
    "The outline's range for ε has an extra factor r²; the proof itself has the right one.",
    kind="typo",
    witness={K: 2, "p": [2, 2], r: 4, t: "0.5", target: 1, eps: 32},
    at_scale={K: 2, "p": [16, 16], r: 4, t: "0.5", target: 1, eps: "0.5"},
    given=[t < 1, target < (1 - t) * P / 4 * Min(1, r**2 / (2 * K * P)), matched],
)
paper.claim(
    "28",
    sqrt(closest2) >= 2 * sqrt(2 * target),
    given=[t < 1, small_rate, small_scale, matched],
    uses=[separation, use(outline, logical=False)],
)
exact = paper.claim(
    "28.error",
    Eq(estimate, member),
    given=[norm(estimate - member) < sqrt(2 * target)],
    note="The outline bounds P(D̂ ≠ D_l) by P(‖D̂ − D_l‖ ≥ √(2ε)).",
)
paper.erratum(
    exact,
    "The outline's error event is D̂ ≠ D_l, which is all but sure; l̂ ≠ l is meant.",
    kind="typo",
    witness={"height": 2, "width": 1, estimate: [["3/5"], ["4/5"]], member: [[1], [0]], target: 1},
    repair=norm(estimate - member) < norm(estimate - rival),
    given=[
        norm(member - rival) >= 2 * sqrt(2 * target),
        norm(estimate - member) < sqrt(2 * target),
    ],
    uses=[use("21.correct", {gamma: 2})],
)

any_constant = paper.claim(
    "remark2",
    1 - target / (gamma * sqrt(target) / 2) ** 2 > 0,
    note="At a separation γ√ε, this is the chance of success that Markov's inequality gives.",
)
paper.erratum(
    any_constant,
    "The constant 2√2 can give way to any γ above 2, but for γ ≤ 2 the argument bounds nothing.",
    witness={gamma: 1, target: 1},
    given=[gamma > 2],
)

# The proof.
t_lemma = Symbol("t_lemma", positive=True)
constants = paper.claim(
    "theorem1.constants",
    small_rate.subs(t, t_lemma),
    given=[Eq(t, 1 - t_lemma), *general.theorem1.given],
)
paper.erratum(
    constants,
    "The theorem allows c₁ < (1 − t)/(8 log 2), and Lemma 2 only c₁ < (1 − t)²/(8 log 2).",
    witness={t: "0.5", t_lemma: "0.5", c1: "0.09"},
    given=[Eq(t, 1 - t_lemma), t < 1, c1 < (1 - t) ** 2 / (8 * log(2))],
)

error = Symbol("error_level", nonnegative=True)
ceiling = t / 4 * Min(P, r**2 / (2 * K))
scale = 8 * error / (2 * t * P / r**2)
in_range = paper.claim(
    "theorem1.scale", And(scale > 0, small_scale.subs(eps, scale)), given=[t < 1, error <= ceiling]
)
paper.erratum(
    in_range,
    "The ε′ chosen for ε* misses the open range (30) at both ends: take an ε just above ε*.",
    witness={K: 2, "p": [2, 2], r: 4, t: "0.5", error: "0.5"},
    at_scale={K: 2, "p": [16, 16], r: 4, t: "0.5", error: "0.5"},
    given=[t < 1, error > 0, error < ceiling],
)

slope = 16 * N * K * P * Sigma_x / (c2 * r**2 * sigma**2)
at_the_risk = [t < 1, small_rate, small_scale, two_rows, matched.subs(target, risk)]
above_the_risk = [t < 1, small_rate, small_scale, two_rows, matched, risk < target]
example = {K: 2, "m": [9, 9], "p": [9, 9], t: "0.5", c1: "0.04"}
example |= {N: 1, Sigma_x: 1, sigma: 1, r: 9, eps: "1/8", risk: "1/64"}
combined = paper.claim(
    "35",
    chain(log(L, 2) / 2 - 1)
    .le(information / log(2), uses=[use(lemma3, {target: risk}), separation])
    .le(slope * risk, uses=[informative]),
    given=at_the_risk,
    uses=[use(one_set, logical=False)],
)
paper.erratum(
    combined[2],
    "Fano's inequality counts bits and the divergence (105) nats, so a factor log 2 is lost.",
    kind="gap",
    witness=example | {information: "0.5"},
    repair=information <= slope * risk,
)
paper.repair(
    combined,
    chain(log(L) / 2 - log(2))
    .le(information, uses=[lemma3, inside, separation])
    .le(slope * target, uses=[informative]),
    given=above_the_risk,
    uses=[use(one_set, logical=False)],
)

from_samples = (1 - t) * sigma**2 / (16 * N * K * Sigma_x) * (bits - 2)
solved = paper.claim("36", risk >= from_samples, given=at_the_risk, uses=[combined, size])
x, y = Symbol("x", real=True), Symbol("y", positive=True)
logarithm = paper.claim(
    "36.repaired.log", chain(log(y)).ge(log(2**x)).eq(log(2) * x), given=[y >= 2**x]
)
enough_members = paper.claim(
    "36.repaired.size",
    log(L) >= log(2) * bits,
    given=[t < 1, small_rate, two_rows],
    uses=[size, use(logarithm, {y: L, x: bits})],
)
paper.erratum(
    solved,
    "log₂ L is the floor of the bracket's first two terms, and (36) drops the floor.",
    kind="gap",
    witness=example | {L: 8},
    repair=target >= log(2) * from_samples,
    given=above_the_risk,
    uses=[combined, enough_members],
)

# Theorems 2 and 3 take the same route, with another bound on the information.
fano_repaired = paper.claim(
    "36.repaired.information",
    information >= log(2) * (bits - 2) / 2,
    given=[t < 1, small_rate, small_scale, two_rows, risk < c2 * eps / 8],
    uses=[use(lemma3, {target: c2 * eps / 8}), inside, separation, enough_members],
)

printed, repaired = [*general.theorem1.given, two_rows], general.theorem1_repaired.given
third_term = from_samples.subs(t, 1 - t)
small_risk = paper.claim(
    "27.small_risk",
    risk >= third_term,
    given=[*printed, risk < ceiling],
    uses=[
        use(constants, {t_lemma: 1 - t}),
        use(in_range, {error: risk}),
        use(solved, {t: 1 - t, eps: scale.subs(error, risk)}),
    ],
    note="(36) with the theorem's t. A larger risk is above the first two terms of (27).",
)
just_above = paper.claim(
    "27.repaired.above",
    target >= log(2) * third_term,
    given=[*repaired, risk < target, target < ceiling],
    uses=[
        use(constants, {t_lemma: 1 - t}),
        use(in_range, {error: target}),
        use(solved, {t: 1 - t, eps: scale.subs(error, target)}),
    ],
)
halfway = (risk + Min(ceiling, log(2) * third_term)) / 2
paper.repair(
    small_risk,
    risk >= log(2) * third_term,
    given=[*repaired, risk < ceiling],
    uses=[use(just_above, {target: halfway})],
)


first, second, third = symbols("first second third", real=True)
minimum = paper.claim(
    "27.cases",
    x >= t / 4 * Min(first, second, third),
    given=[Or(x >= t / 4 * Min(first, second), x >= t / 4 * third)],
    provenance="ours",
)
terms = {x: risk, first: P, second: r**2 / (2 * K)}
bound = paper.claim(
    "27",
    general.theorem1.statement,
    given=printed,
    uses=[small_risk, use(minimum, terms | {third: 4 / t * third_term})],
)
paper.repair(
    bound,
    general.theorem1_repaired.statement,
    given=repaired,
    uses=[small_risk, use(minimum, terms | {third: 4 / t * log(2) * third_term})],
)
theorem1 = paper.claim(
    "theorem1", general.theorem1.statement, given=printed, uses=[bound], headline="Theorem 1"
)
paper.repair(theorem1, general.theorem1_repaired.statement, given=repaired)

sparse = [s <= P, Eq(Sigma_x, s * sigma_a**2 / P)]  # by (26)
substituted = paper.claim(
    "37",
    chain(risk).ge(general.theorem1.expression, uses=[theorem1]).eq(general.corollary1.expression),
    given=[*printed, *sparse],
    uses=[use(sparse_norm, logical=False)],
)
paper.repair(
    substituted,
    chain(risk)
    .ge(general.theorem1_repaired.expression, uses=[theorem1])
    .eq(general.corollary1_repaired.expression),
    given=[*repaired, *sparse],
    uses=[use(sparse_norm, logical=False)],
)
corollary1 = paper.claim(
    "corollary1",
    general.corollary1.statement,
    given=[*printed, *sparse],
    uses=[substituted],
    headline="Corollary 1",
)
paper.repair(corollary1, general.corollary1_repaired.statement, given=[*repaired, *sparse])
