"""Untrusted: this theory's part of the search. Importing it fills the search's tables."""

from functools import partial

from kronproof.kernel import Goal
from kronproof.search.tactics import REFUTED_FIRST, enter
from kronproof.theories.spectra.search import extrema, tactics, updates

_VALUES = ("eigenvalue", "lambda_max", "lambda_min", "singular_value", "nuclear_norm")
_OWN = (*_VALUES, "sqrtm", "pd", "matrix_power", "diag", "hadamard")


def on_spectra(goal: Goal) -> bool:
    has_blocks = goal.show.contains("det") and goal.show.contains("vstack")
    return has_blocks or any(term.contains(*_OWN) for term in goal.terms)


def on_spectra_or_log_det(goal: Goal) -> bool:
    return on_spectra(goal) or (goal.show.contains("det") and goal.show.contains("log"))


def on_order(goal: Goal) -> bool:
    """Spectra may bear on a goal that does not name them. The plainer methods go first there."""
    ops = ("psd", "det", "inverse", "spectral_norm")
    return not on_spectra(goal) and any(term.contains(*ops) for term in goal.terms)


def on_updates(goal: Goal) -> bool:
    return goal.show.contains("det") and goal.show.contains("inverse")


def on_forms(goal: Goal) -> bool:
    return goal.show.op == "Exists" and goal.show.contains("trace", "inner")


REFUTED_FIRST.add("spectra", on_spectra_or_log_det)

enter(extrema.name_eigenvectors, place=85, applies=on_spectra)
enter(extrema.bound_a_form, place=95, applies=on_forms)
enter(updates.by_determinant_lemma, place=733, applies=on_updates)
enter(partial(tactics.by_theorems, (0, 1)), place=735, applies=on_spectra)
enter(partial(tactics.by_theorems, (1,)), place=1155, cost=1, applies=on_spectra_or_log_det)
enter(tactics.by_stretch, place=1165, cost=1, applies=on_spectra)
enter(tactics.by_eigenvalues, place=1175, cost=1, applies=on_spectra_or_log_det)
enter(partial(tactics.by_theorems, (2,)), place=1185, cost=1, applies=on_spectra_or_log_det)
enter(tactics.by_numbers, place=1195, cost=1, applies=on_spectra_or_log_det)
enter(tactics.induct, place=4465, cost=2, applies=on_spectra)
enter(partial(tactics.by_theorems, (3,)), place=4485, cost=3, applies=on_spectra)

enter(partial(tactics.by_theorems, (0, 1)), place=4145, cost=1, applies=on_order)
enter(tactics.by_eigenvalues, place=4455, cost=1, applies=on_order)
enter(partial(tactics.by_theorems, (2,)), place=4475, cost=2, applies=on_order)
enter(tactics.by_numbers, place=4495, cost=2, applies=on_order)
