"""A result of a paper as a SymPy expression, with its hypotheses and its source."""

from dataclasses import dataclass, replace
from typing import Any, Literal

import sympy
from sympy import Basic, Expr, IndexedBase, Symbol

from kronproof.formulas.values import Values, read_values, substitute

Version = Literal["printed", "reconstructed", "repaired", "sharpened"]
Direction = Literal["<=", "==", ">="]


@dataclass(frozen=True, kw_only=True)
class Formula:
    """Under the hypotheses, `quantity` is at least, at most or exactly `expression`.

    Attributes:
        name: The paper and its label, such as ``minimax:theorem1``; all versions share it.
        version: Whether this is the authors' statement or ours.
        source: Where it stands in the paper, such as ``Theorem 1, (27)``.
        quantity: What is bounded, such as the minimax risk.
        direction: ``>=`` for a lower bound, ``<=`` for an upper bound, ``==`` for a value.
        expression: The bound.
        given: The hypotheses, beyond those that the symbols' own assumptions state.
        known: What holds of the quantity anyway, so that a weaker bound is vacuous.
        setting: In words, what else is assumed, such as the distribution of the coefficients.
    """

    name: str
    version: Version = "printed"
    source: str
    quantity: Expr
    direction: Direction
    expression: Expr
    given: tuple[Basic, ...] = ()
    known: tuple[Basic, ...] = ()
    setting: str = ""

    @property
    def key(self) -> str:
        """The name in the catalogue: ``minimax:theorem1`` or ``minimax:theorem1.repaired``."""
        ours = self.version in ("repaired", "sharpened")
        return f"{self.name}.{self.version}" if ours else self.name

    @property
    def statement(self) -> Basic:
        """The relation between the quantity and the expression."""
        return sympy.Rel(self.quantity, self.expression, self.direction, evaluate=False)

    @property
    def symbols(self) -> dict[str, Symbol | IndexedBase]:
        """The variables and families of the expression and the hypotheses, by name."""
        parts = sympy.Tuple(self.expression, *self.given)
        families = {base.name: base for base in parts.atoms(IndexedBase)}
        scalars = {s.name: s for s in parts.free_symbols if isinstance(s, Symbol)}
        return dict(sorted((scalars | families).items()))

    def specialise(self, values: Values | None = None, /, **named: Any) -> "Formula":
        """The formula at some values, keeping the hypotheses that they leave open.

        A value is a number or an expression, and a family takes a sequence, which also fixes its
        length: ``theorem1.specialise(m=(8, 8), p=(16, 16))`` sets K to 2.

        Raises:
            ValueError: A name is unknown, or a value breaks a hypothesis.
        """
        exact = read_values({**(values or {}), **named}, self.symbols)
        open_hypotheses = []
        for hypothesis in self.given:
            instance = substitute(hypothesis, exact)
            if instance is sympy.false:
                raise ValueError(f"{self.key} needs {hypothesis}, and these values break that")
            if instance is not sympy.true:
                open_hypotheses.append(instance)
        expression = substitute(self.expression, exact)
        facts = tuple(substitute(fact, exact) for fact in self.known)
        return replace(self, expression=expression, given=tuple(open_hypotheses), known=facts)

    def at(self, values: Values | None = None, /, **named: Any) -> Expr:
        """The exact value of the expression; see `specialise`."""
        return self.specialise(values, **named).expression

    def _repr_latex_(self) -> str:
        return f"${sympy.latex(self.statement)}$"
