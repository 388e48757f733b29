"""Both papers' results as SymPy expressions: as printed, repaired and sharpened.

>>> from kronproof import formulas
>>> formulas.find("minimax:lemma3").at(L=16)
1
"""

import difflib
import importlib
import pkgutil

from kronproof.formulas.formula import Formula

__all__ = ["Formula", "catalogue", "find"]


def catalogue(paper: str = "") -> dict[str, Formula]:
    """Every formula by its key, such as ``minimax:theorem1.repaired``, or those of one paper.

    A formula is listed by being a global of a module here whose name starts with its paper's.
    """
    names = [module.name for module in pkgutil.iter_modules(__path__)]
    modules = [importlib.import_module(f"{__name__}.{n}") for n in names if n.startswith(paper)]
    found = [v for module in modules for v in vars(module).values() if isinstance(v, Formula)]
    return {formula.key: formula for formula in sorted(found, key=lambda formula: formula.key)}


def find(key: str) -> Formula:
    """The formula with this key, or a `LookupError` that names the nearest ones."""
    if formula := catalogue(key.partition(":")[0]).get(key):
        return formula
    nearest = difflib.get_close_matches(key, catalogue(), cutoff=0.4)
    hint = f"; did you mean {' or '.join(nearest)}?" if nearest else ""
    raise LookupError(f"there is no formula {key!r}{hint}")
