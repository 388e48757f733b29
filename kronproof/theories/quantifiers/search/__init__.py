"""Untrusted: this theory's part of the search. Importing it fills the search's tables."""

from kronproof.search.samplers import enter_sampler
from kronproof.search.tactics import any_goal, enter, on_random_goals
from kronproof.theories.quantifiers.search import (
    axioms,
    connectives,
    functions,
    instantiation,
    sampler,
    tactics,
)

enter(connectives.as_stated, place=2, applies=any_goal)
enter(connectives.as_stated, place=3, applies=on_random_goals)
enter(connectives.at_hand, place=40, applies=any_goal)
enter(connectives.by_each_index, place=45, applies=any_goal)
enter(connectives.at_a_variable, place=41, applies=any_goal)
enter(tactics.take_apart, place=500, applies=any_goal)
enter(tactics.by_name, place=550, applies=any_goal)
enter(tactics.by_name, place=99, applies=on_random_goals)
enter(tactics.exhibit, place=600, applies=any_goal)
enter(connectives.take_apart, place=700)
enter(instantiation.instantiate, place=800, applies=any_goal)
enter(connectives.discharge, place=1600)
enter(axioms.by_triggers, place=3050, applies=any_goal)
enter(connectives.absurd, place=3500, cost=1)
enter(connectives.alternatives, place=3700, cost=1)

enter_sampler(functions.FunctionSampler, place=100, applies=functions.has_functions)
enter_sampler(sampler.QuantifierSampler, place=300, applies=sampler.has_quantifiers)
