"""The type of a variable: `real`, `integer`, or a family such as `integer[1..K]`."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from kronproof.terms.errors import ClaimError
from kronproof.terms.parse import parse
from kronproof.terms.term import Term, family, variable
from kronproof.terms.tokens import canonical_name

_TYPE = re.compile(r"\s*(real|integer)\s*(?:\[(.+)\])?\s*")


@dataclass(frozen=True)
class Declaration:
    """A variable, or a family with the lowest and highest value of each of its indices."""

    symbol: Term
    ranges: tuple[tuple[Term, Term], ...] = ()

    @property
    def name(self) -> str:
        return self.symbol.name

    @property
    def parts(self) -> tuple[Term, ...]:
        """The terms in the type."""
        return sum(self.ranges, ())

    @property
    def type(self) -> str:
        """The type as a claim file writes it."""
        ranges = ", ".join(f"{lower}..{upper}" for lower, upper in self.ranges)
        return f"{self.symbol.sort}[{ranges}]" if ranges else self.symbol.sort

    @classmethod
    def parse(cls, name: str, type: str, scope: Iterable[Term] = ()) -> "Declaration":
        """Read a type, whose index ranges may use the variables in `scope`."""
        name = canonical_name(name)
        if not (match := _TYPE.fullmatch(type)):
            choices = '"real", "integer", or a family such as "real[1..n]"'
            raise ClaimError(f"the type of {name} is {type!r}; it must be {choices}")
        is_integer = match[1] == "integer"
        if match[2] is None:
            return cls(variable(name, "integer" if is_integer else "real"))
        limits = parse(f"[{match[2].replace('..', ', ')}]", scope).args
        if len(limits) != 2 * match[2].count("..") or any(x.sort != "integer" for x in limits):
            raise ClaimError(f"each index of {name} needs a range of integers, such as 1..n")
        ranges = tuple(zip(limits[::2], limits[1::2], strict=True))
        return cls(family(name, "integer" if is_integer else "real"), ranges)
