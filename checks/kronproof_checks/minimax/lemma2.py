"""Lemma 2, (30) to (32). Its bounds are held against the class itself, built at 50 digits.

The appendix's chains are proved for any matrices with the right lengths and angles. The steps here
carry their conclusions over to the class, and so each uses its chain.
"""

from dataclasses import replace
from itertools import combinations, product

import numpy as np
from hypothesis import given
from sympy import And, Sum, Symbol

from kronproof import All, chain, use
from kronproof.constructions.packing import Real, inner, mp
from kronproof.formulas import minimax_general as general
from kronproof.formulas.minimax_symbols import K, eps, r, t, two_rows
from kronproof_checks.minimax.cases import ROUNDING, Packing, each_order, packings
from kronproof_checks.minimax.generators import size
from kronproof_checks.minimax.information import divergence, every_pair, mean_divergence
from kronproof_checks.minimax.setting import (
    L,
    closest2,
    distance2,
    information,
    paper,
    radius2,
    small_rate,
    small_scale,
)

CASES = 4  # each holds a class for K = 2, for K = 3 and for K = 4

paper.definition("30", "ε′ < r² min{1, r²/(2Kp)}.")


def close(first: Real, second: Real) -> bool:
    return abs(first - second) <= ROUNDING * abs(second)


@paper.property("lemma2.columns", "Every column has norm 1.", cases=CASES, uses=["69.exists", "93"])
@given(each_order)
def unit_columns(cases: tuple[Packing, ...]) -> None:
    factors = [factor for case in cases for mode in case.built.modes for factor in mode.factors]
    assert all(close(inner(column, column), 1) for factor in factors for column in factor.T)


@paper.property("lemma2.dense", "The factors give the dense products' norms.", cases=3)
@given(packings(2, small=True), packings(3, small=True))
def dense_products(two: Packing, three: Packing) -> None:
    for built in (two.built, three.built):
        first, last = (built.dense(built.members[i]) for i in (0, -1))
        apart, away = first - last, last - built.dense()
        assert all(close(inner(column, column), 1) for column in last.T)
        assert close(built.squared_distances()[0, -1], inner(apart, apart))
        assert close(built.squared_radii()[-1], inner(away, away))


@paper.property(
    "lemma2.count", "The class is as large as the repair says.", cases=CASES, provenance="ours"
)
@given(each_order)
def count(cases: tuple[Packing, ...]) -> None:
    for case in cases:
        rounded_up = replace(case, round_up=True)
        assert rounded_up.built.size >= rounded_up.value(general.lemma2_size_repaired)


@paper.property(
    "lemma2.inside",
    "The class lies in the neighbourhood.",
    states=radius2 < r**2,
    given=[small_scale],
    cases=CASES,
    uses=["90.same", "99.1", "99.j", "lemma2.columns", "lemma2.dense"],
)
@given(each_order)
def within_the_radius(cases: tuple[Packing, ...]) -> None:
    for case in cases:
        radii, exact = case.built.squared_radii(), case.value(general.lemma2_radius_sharpened)
        assert all(close(radius, exact) for radius in radii)
        assert radii.max() <= case.value(general.lemma2_radius) < mp.convert(case.r**2)


@paper.property(
    "31.lower",
    "No two members are close.",
    states=closest2 >= general.lemma2_separation.expression,
    given=[t < 1, small_rate, small_scale],
    cases=CASES,
    uses=["76", "102", *(f"102.{line}" for line in ("m.repaired", "n.repaired", "o", "p", 9, 10))],
)
@given(each_order)
def separated(cases: tuple[Packing, ...]) -> None:
    for case in cases:
        closest = case.built.squared_distances()[np.triu_indices(case.built.size, 1)].min()
        assert closest >= case.value(general.lemma2_separation) * (1 - ROUNDING)
        # The bound is tight at the least t that these generating matrices meet in (76).
        pairs = [pair for mode in case.built.modes for pair in combinations(mode.generators, 2)]
        least_t = max(ROUNDING**2, *(abs(inner(g, h)) / inner(g, g) for g, h in pairs))
        assert closest >= case.value(general.lemma2_separation, t=least_t) * (1 - ROUNDING)


@paper.property(
    "31.upper",
    "No two members are far apart.",
    states=general.lemma2_diameter.statement,
    given=[small_scale],
    cases=CASES,
    uses=["103", "103.r", "103.s"],
)
@given(each_order)
def not_far_apart(cases: tuple[Packing, ...]) -> None:
    for case in cases:
        assert case.built.squared_distances().max() <= case.value(general.lemma2_diameter)


inside, separation, diameter = paper["lemma2.inside"], paper["31.lower"], paper["31.upper"]


@paper.property(
    "32.pairs",
    "No pair's divergence passes the bound.",
    states=All(divergence <= general.lemma2_information.expression, every_pair),
    given=[small_scale],
    cases=CASES,
    uses=["105", "106", diameter],
)
@given(each_order)
def hard_to_tell_apart(cases: tuple[Packing, ...]) -> None:
    for case, least in product(cases, (0, 2)):
        # Σ_x = RRᵀ has norm 4^K. It is singular, or else white, which comes nearest the bound.
        roots = [np.diag(np.resize([2, least], columns)) for columns in case.p]
        worst = case.built.divergences(roots, samples=50, sigma="0.3").max()
        more = {"N": 50, "sigma": "0.3", "Sigma_x": 4 ** len(roots)}
        assert worst <= case.value(general.lemma2_information, **more)


informative = paper.claim(
    "32",
    chain(information)
    .le(Sum(divergence, every_pair) / L**2, uses=[mean_divergence])
    .le(Sum(general.lemma2_information.expression, every_pair) / L**2, uses=["32.pairs"])
    .eq(general.lemma2_information.expression),
    given=[small_scale],
)

other = Symbol("epsilon2", positive=True)
lower, upper = general.lemma2_separation.expression, general.lemma2_diameter.expression
hypotheses = [t < 1, small_rate, two_rows, small_scale]
one_set = paper.claim(
    "lemma2.order",
    lower <= upper.subs(eps, other),
    given=[t < 1, small_scale, small_scale.subs(eps, other)],
    note="One set is to meet (31) at every ε′: at one from below, and at another from above.",
)
paper.erratum(
    one_set,
    "The quantifiers are swapped: no two dictionaries meet (31) at every ε′. The proof builds a "
    "set for each t, c₁ and ε′, which is all that the theorems need.",
    witness={K: 2, "p": [2, 2], r: 4, t: "0.5", eps: 8, other: "0.5"},
    at_scale={K: 2, "p": [16, 16], r: 4, t: "0.5", eps: "1/8", other: "1/128"},
    repair=lower <= upper,
)

bounds = [
    radius2 < r**2,
    closest2 >= lower,
    distance2 <= upper,
    general.lemma2_information.statement,
]
lemma2 = paper.claim(
    "lemma2",
    And(general.lemma2_size.statement, *bounds),
    given=hypotheses,
    uses=[size, inside, separation, diameter, informative, use(one_set, logical=False)],
    headline="Lemma 2",
)
paper.repair(lemma2, And(general.lemma2_size_repaired.statement, *bounds))
