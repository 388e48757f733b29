"""The audit of Jindal and Nokleby, "Classification and Representation via Separable Subspaces:
Performance Limits and Algorithms", arXiv:1705.02556.

We read a damaged copy of its arXiv version, which has lost most of its displayed formulas. A step
that is rebuilt from the prose is marked `reconstructed`, and a fault in it is not the authors'.

The paper's steps are in the modules that bear its names, such as `theorem2`. Those with a suffix,
such as `theorem2_constant`, and `capacity*` and `gaussian` carry on with ours. The numerical tests
are in `crosschecks`.
"""

from importlib import import_module

from kronproof_checks.classification.setting import paper

# Each module adds its steps to `paper`, in the order of the page.
for _section in (
    *("model", "textbook", "lemma1", "lemma2", "angles"),
    *("theorem1", "theorem1_upper", "theorem1_converse", "theorem1_pair"),
    *("theorem1_classes", "theorem1_limit", "lemma4", "lemma3", "corollary1", "gap"),
    *("theorem2", "theorem2_constant", "theorem2_orthonormal"),
    *("theorem3", "gaussian", "capacity_upper", "capacity_checks", "capacity_signal"),
    *("capacity_lower", "capacity", "ksld2", "simulation", "experiments", "many_factors"),
    *(f"crosschecks.{name}" for name in ("angles", "bounds", "ranks", "prelog", "ksld2")),
    *("ledgers", "findings", "places"),
):
    import_module(f"{__name__}.{_section}")

__all__ = ["paper"]
