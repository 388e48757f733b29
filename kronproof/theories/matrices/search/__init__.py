"""Untrusted: this theory's part of the search. Importing it fills the search's tables."""

from functools import partial

from kronproof.kernel import Goal
from kronproof.logic import MATRIX, has_matrices
from kronproof.search import tactics as table
from kronproof.search.samplers import enter_sampler
from kronproof.theories.matrices.search import guesses, sampler, tactics
from kronproof.theories.quantifiers.search.guesses import GUESSES
from kronproof.theories.sums.search import sequences


def on_matrices(goal: Goal) -> bool:
    return any(map(has_matrices, goal.terms))


def has_sums(goal: Goal) -> bool:
    return any(term.contains("MatrixSum") for term in goal.terms)


def bounds_a_sum_of_powers(goal: Goal) -> bool:
    is_weak = goal.show.op in ("<=", ">=")
    return is_weak and goal.show.contains("MatrixSum") and goal.show.contains("matrix_power")


enter = partial(table.enter, applies=on_matrices)

enter(tactics.discharge, place=50)
enter(sequences.discharge, place=450)
enter(tactics.through_a_sum, place=730, applies=bounds_a_sum_of_powers)
enter(tactics.take_apart, place=750)
enter(tactics.last_term, place=1690, applies=has_sums)
enter(tactics.unroll, place=1140)
enter(tactics.fix_size, place=1150)
enter(partial(tactics.side_by_side, ">="), place=1250)
enter(tactics.as_sequences, place=1350)
enter(tactics.as_written, place=1450)
enter(tactics.as_numbers, place=1550, cost=1)
enter(partial(tactics.reduce_at_first, 0), place=1650)
enter(partial(tactics.reduce_at_first, 1), place=1750)
enter(partial(tactics.side_by_side, "=="), place=1850)
enter(tactics.solve_equations, place=1873)
enter(tactics.turn_equations, place=1883, cost=1)
for _effort in range(4):
    enter(partial(tactics.reduce, _effort), place=4150 + 100 * _effort, cost=1)
enter(tactics.induct, place=4550, cost=2)

enter_sampler(sampler.MatrixSampler, place=500, applies=sampler.mentions_matrices)

GUESSES.add(MATRIX, guesses.matrices)
