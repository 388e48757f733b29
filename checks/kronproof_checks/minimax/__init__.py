"""The audit of Shakeri, Bajwa and Sarwate, "Minimax Lower Bounds on Dictionary Learning for
Tensor Data", IEEE Trans. Inf. Theory 64 (2018). Each module adds its steps to `paper`.
"""

import importlib
import pkgutil

from kronproof_checks.minimax.setting import paper

for _module in pkgutil.iter_modules(__path__):
    if not _module.name.startswith("_"):
        importlib.import_module(f"{__name__}.{_module.name}")

__all__ = ["paper"]
