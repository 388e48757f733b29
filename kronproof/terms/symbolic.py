"""What the claim language has and SymPy lacks, as SymPy objects that never evaluate."""

from typing import Any

import sympy
from sympy.logic.boolalg import Boolean


class Binder(sympy.Basic):
    """An operator with a body and limits `(index, lower, upper)`, like `sympy.Sum`."""

    def __new__(cls, body: Any, *limits: Any) -> Any:
        for limit in limits:
            body = sympy.Basic.__new__(cls, sympy.sympify(body, strict=True), sympy.Tuple(*limit))
        return body

    @property
    def bound_symbols(self) -> list[sympy.Basic]:
        return [self.args[1][0]]

    @property
    def free_symbols(self) -> set[sympy.Basic]:
        body, (index, *limits) = self.args
        inside = {symbol for symbol in body.free_symbols if not symbol.has(index)}
        return inside.union(*(limit.free_symbols for limit in limits))

    def _eval_subs(self, old: sympy.Basic, new: sympy.Basic) -> Any:
        body, (index, *limits) = self.args
        if not old.has(index):
            if new.has(index) and body.has(old):
                raise ValueError(f"{new} would be captured by the index {index}: rename one")
            body = body._subs(old, new)
        return self.func(body, (index, *(limit._subs(old, new) for limit in limits)))


class All(Binder, Boolean):
    """`All(m[k] >= 2, (k, 1, K))`: the condition holds for each integer k from 1 to K."""
