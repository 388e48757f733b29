"""Untrusted: this theory's part of the search. Importing it fills the search's tables."""

from kronproof.search.tactics import enter, on_random_goals
from kronproof.theories.analysis.search import (
    comparison,
    conditions,
    envelopes,
    estimates,
    evaluation,
    special,
    suggested,
    unknown_functions,
)
from kronproof.theories.analysis.search.basics import has_analysis, has_unknown_terms

__all__ = ["estimates"]

enter(conditions.without_the_outcome, place=1, applies=on_random_goals)
enter(conditions.near_a_point, place=12, applies=has_analysis)
enter(conditions.almost_everywhere, place=22, applies=has_analysis)
enter(evaluation.evaluate, place=32, applies=has_analysis)
enter(envelopes.by_domination, place=42, applies=has_analysis)
enter(unknown_functions.align_bodies, place=27, applies=has_analysis)
enter(unknown_functions.of_a_gradient, place=382, applies=has_unknown_terms)
enter(unknown_functions.align_arguments, place=392, applies=has_unknown_terms)
enter(comparison.integral_test, place=402, applies=has_unknown_terms)
enter(comparison.cauchy_schwarz, place=412, applies=has_unknown_terms)
enter(envelopes.by_envelopes, place=416, applies=has_unknown_terms)
enter(comparison.pointwise, place=422, applies=has_unknown_terms)
enter(comparison.join_intervals, place=432, applies=has_unknown_terms)
enter(suggested.by_quadrature, place=1502, applies=has_analysis)
enter(suggested.scale_out, place=1512, applies=has_analysis)
enter(special.pair_gammas, place=1522, applies=special.has_gamma)
enter(special.name_inverse, place=3002, cost=1)
enter(evaluation.evaluate_hypotheses, place=3012, applies=has_analysis)
enter(comparison.cauchy_schwarz, place=3022, applies=has_analysis)
enter(comparison.pointwise, place=3032, cost=1, applies=has_analysis)
enter(suggested.where_poles_meet, place=3037, applies=has_analysis)
enter(suggested.closed_forms, place=3042, cost=1, applies=has_analysis)
enter(comparison.integral_test, place=3052, cost=1, applies=has_analysis)
enter(suggested.finite_sums, place=3062, cost=1, applies=has_analysis)
enter(comparison.majorise, place=3072, cost=1, applies=has_analysis)
enter(special.interpolate_gamma, place=5002, cost=1)
