"""The audit of Shakeri, Bajwa and Sarwate, "Minimax Lower Bounds on Dictionary Learning for
Tensor Data", IEEE Trans. Inf. Theory 64 (2018). Each module adds its steps to `paper`.
"""

from importlib import import_module

from kronproof_checks.minimax.setting import paper

# The order of the report: each result follows its proof.
_PARTS = """
    notation model sums lemma1 channel extremes counting
    packing.generators packing.directions packing.radius packing.distances packing.information
    packing.pairs packing.members lemma2 lemma3 theorem1
    sparse.covariance sparse.supports sparse.frobenius sparse.memoryless sparse.information
    sparse.khatri_rao sparse.random_support
    sparse.separable_support sparse.lemmas sparse.theorems
    converse.estimator converse.observations converse.column converse.theorem4
    converse.recovery converse.factors converse.oracle converse.tightness discussion
    sharper.geometry sharper.cube sharper.patterns sharper.corners sharper.affinity
    sharper.bound sharper.comparison sharper.lemmas
    crosschecks.tensors crosschecks.packing crosschecks.supports crosschecks.signs
    crosschecks.moments crosschecks.estimator crosschecks.risk
    ledgers findings places
"""
for _part in _PARTS.split():
    import_module(f"{__name__}.{_part}")

__all__ = ["paper"]
