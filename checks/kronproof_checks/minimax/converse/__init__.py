"""Section V, the partial converse: its estimator, Theorem 4, and the proof (123) to (149)."""

from importlib import import_module

_IN_ORDER = (
    "estimator observations recovery column moments leak theorem4 fixed_radius tightness "
    "measured measured_risk"
)

for _name in _IN_ORDER.split():
    import_module(f"{__name__}.{_name}")
