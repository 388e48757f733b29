"""From expressions to the text of a claim, which the one reader of claims then takes."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from kronproof.logic.errors import ClaimError
from kronproof.syntax.tex.conventions import Shape
from kronproof.syntax.tex.expression import (
    INFINITY,
    WHOLE,
    ZERO,
    ZERO_VECTOR,
    Expression,
    Op,
    atoms,
    filled,
    free_symbols,
    function,
    substitute,
    walk,
)
from kronproof.syntax.tex.printing import to_latex
from kronproof.syntax.tex.quantities import THROUGHOUT, counts, is_whole, whole_atoms
from kronproof.syntax.tex.shapes import MATRIX_NORMS, Shapes
from kronproof.syntax.tex.variables import Variables
from kronproof.syntax.tex.vocabulary import COMPARISONS, CURVATURES

DIMENSION = "dim"

_SIZES = {Shape.VECTOR: ("vector", DIMENSION), Shape.ROW: ("matrix", f"1, {DIMENSION}")}
_SIZES[Shape.MATRIX] = ("matrix", f"{DIMENSION}, {DIMENSION}")
_ARRAYS = {"Zero": f"Zero({DIMENSION}, 1)", "Identity": f"Identity({DIMENSION})"}
_VECTOR_NORMS = {"": "norm(□)", "2": "norm(□)", "1": "norm(□, 1)", r"\infty": "norm(□, oo)"}
_MATRIX_NORMS = {order: f"{name}(□)" for order, name in MATRIX_NORMS.items()}
_ORDERS = {r"\preceq": "psd", r"\succeq": "psd", r"\prec": "pd", r"\succ": "pd"}


class Translation(NamedTuple):
    """The arguments of `parse_claim`, and the LaTeX that each name stands for."""

    show: str
    given: list[str]
    vars: dict[str, str]
    meanings: dict[str, str]


def translate(
    conditions: Sequence[Expression],
    *,
    shapes: Mapping[str, Shape] = {},
    integers: Collection[str] = (),
    congruent: Collection[Expression] = (),
    declared: Mapping[str, str] = {},
) -> Translation:
    """The claim that the first condition follows from the others, whose random atoms are marked.

    All vectors have one length, and all matrices are square. Raises `ClaimError` at what the
    claim language cannot say.
    """
    writer = _Writer(conditions, shapes, integers, congruent, declared)
    show, *given = (writer.text(x, ()) for x in conditions)
    return Translation(show, given, writer.types, writer.variables.meanings)


Binders = tuple[Expression, ...]


class _Writer:
    def __init__(
        self,
        conditions: Sequence[Expression],
        shapes: Mapping[str, Shape],
        integers: Collection[str],
        congruent: Collection[Expression],
        declared: Mapping[str, str],
    ) -> None:
        self.shapes = Shapes(conditions, shapes)
        self.variables = Variables(conditions, congruent)
        members = (x.part for x in self.variables.occurrences if x.part.op is Op.RANDOM)
        indices = (x for member in members for x in self.variables.use(member).arguments)
        letters = (x.text for x in atoms(*indices) if self.shapes.of(x) is Shape.NUMBER)
        self.integers = {*integers, *whole_atoms(conditions), *letters}
        self.declared = declared
        self.types: dict[str, str] = {}

    def text(self, expression: Expression, binders: Binders) -> str:
        op, text, args = expression
        if expression.is_atom:
            return self._atom(expression, binders)
        if op in (Op.RANGE, Op.LIMIT, Op.DERIVATIVE):
            return self._bound(expression, binders)
        if op is Op.ENTROPY:
            return filled(text, (self._discrete(arg, binders) for arg in args))
        parts = [self.text(arg, binders) for arg in args[: 1 if op is Op.MEAN else None]]
        match op:
            case Op.CONSTANT if text in _ARRAYS:
                self.types[DIMENSION] = "integer"
                return _ARRAYS[text]
            case Op.NUMBER | Op.CONSTANT:
                return text
            case Op.ADD | Op.AND:
                return f"({(' + ' if op is Op.ADD else ' and ').join(parts)})"
            case Op.MUL:
                return self._product(args, parts)
            case Op.NEG:
                return f"(-{parts[0]})"
            case Op.DIV | Op.POW:
                return f"({parts[0]}{'/' if op is Op.DIV else '^'}{parts[1]})"
            case Op.TRANSPOSE:
                return f"({parts[0]}).T"
            case Op.FUNCTION if text in ("or", "not"):
                return f"({' or '.join(parts)})" if text == "or" else f"(not {parts[0]})"
            case Op.FUNCTION if text == WHOLE:
                return parts[0]
            case Op.FUNCTION if text in CURVATURES:
                return f"{text}({parts[0].partition('(')[0]})"
            case Op.FUNCTION if text == "trace" and self.shapes.of(args[0]) is Shape.NUMBER:
                return parts[0]
            case Op.FUNCTION:
                return f"{text}({', '.join(parts)})"
            case Op.MEAN if args[0].op is Op.FUNCTION and args[0].text == "Indicator":
                return "Prob" + parts[0].removeprefix("Indicator")
            case Op.MEAN:
                return f"Mean({parts[0]})"
            case Op.GIVEN:
                return f"Mean({parts[0]} | {parts[1]})"
            case Op.NORM:
                norms = _MATRIX_NORMS if self.shapes.of(args[0]) is Shape.MATRIX else _VECTOR_NORMS
                if text in norms:
                    return filled(norms[text], parts)
            case Op.COMPARE:
                return self._comparison(expression, *parts)
        raise ClaimError(f"the claim language has nothing for {to_latex(expression)}")

    def _product(self, factors: Sequence[Expression], parts: Sequence[str]) -> str:
        """A row, any matrices and a vector are one number."""
        written: list[str] = []
        is_open = False
        for factor, part in zip(factors, parts, strict=True):
            shape = self.shapes.of(factor)
            later = map(self.shapes.of, factors[len(written) + 1 :])
            opens = shape is Shape.ROW and not is_open and Shape.VECTOR in later
            closes = shape is Shape.VECTOR and is_open
            written.append("trace(" * opens + part + ")" * closes)
            is_open ^= opens or closes
        return f"({'*'.join(written)})"

    def _comparison(self, comparison: Expression, left: str, right: str) -> str:
        sign, (first, second) = comparison.text, comparison.args
        if sign == "=" and ZERO_VECTOR in comparison.args:
            return f"({right if first == ZERO_VECTOR else left} == 0)"
        if sign in COMPARISONS:
            return f"({left} {COMPARISONS[sign]} {right})"
        if sign not in _ORDERS:
            raise ClaimError(f"the sign {sign} has no exact meaning")
        if "prec" in sign:
            left, right, second = right, left, first
        return f"{_ORDERS[sign]}({left}{'' if second in (ZERO, ZERO_VECTOR) else f' - {right}'})"

    def _bound(self, binder: Expression, binders: Binders) -> str:
        term = self.text(binder.args[0], (*binders, binder))
        index = self._index(binder)
        if binder.op is Op.LIMIT:
            return f"Limit({term}, {index}, {self.text(binder.args[2], binders)})"
        if binder.op is Op.DERIVATIVE:
            return f"Derivative({term}, {index} == {self.text(binder.args[2], binders)})"
        if binder.text == THROUGHOUT:
            between = f" < {index} < ".join(self._limits(binder, binders))
            return f"ForAll(implies({between}, {term}), {index})"
        range_ = f"({index}, {', '.join(self._limits(binder, binders))})"
        if binder.text == "Any":
            return f"(not All(not {term}, {range_}))"
        return f"{binder.text}({term}, {range_})"

    def _index(self, binder: Expression) -> str:
        return self.variables.name((binder.args[1], counts(binder)), binder.args[1], ())

    def _limits(self, binder: Expression, binders: Binders) -> list[str]:
        limits = []
        for limit, rounding in zip(binder.args[2:], ("ceiling", "floor"), strict=True):
            is_ready = (
                not counts(binder) or INFINITY in walk(limit) or self._is_whole(limit, binders)
            )
            text = self.text(limit, binders)
            limits.append(text if is_ready else f"{rounding}({text})")
        return limits

    def _is_whole(self, expression: Expression, binders: Binders) -> bool:
        return is_whole(expression, self.integers | {x.args[1].text for x in binders if counts(x)})

    def _atom(self, atom: Expression, binders: Binders) -> str:
        if binder := _binder_of(atom, binders):
            return self._index(binder)
        identity, arguments = self.variables.use(atom)
        name = self.variables.name(identity, atom, arguments)
        if name not in self.types and name not in self.declared:
            self.types[name] = "function"  # its ranges may name it again
            self.types[name] = self._type(atom, identity, len(arguments))
        if not arguments:
            return name
        listed = ", ".join(self.text(arg, binders) for arg in arguments)
        is_function = (self.declared.get(name) or self.types[name]).startswith("function")
        return f"{name}({listed})" if is_function else f"{name}[{listed}]"

    def _type(self, atom: Expression, identity: object, arity: int) -> str:
        value = self._plain_type(self.shapes.of(atom), atom.text in self.integers)
        if not arity:
            return f"random {value}" if atom.op is Op.RANDOM else value
        uses = [(self.variables.use(x.part), x.binders) for x in self.variables.occurrences]
        places = [
            [(use.arguments[n], binders) for use, binders in uses if use.identity == identity]
            for n in range(arity)
        ]
        if atom.op is Op.RANDOM:
            return f"random {self._family(atom, value, places)}"
        kinds = (
            self._plain_type(self.shapes.of(place[0][0]), all(self._is_whole(*x) for x in place))
            for place in places
        )
        return f"function({', '.join(kinds)})" + (f" -> {value}" if value != "real" else "")

    def _plain_type(self, shape: Shape, is_integer: bool) -> str:
        if shape is Shape.NUMBER:
            return "integer" if is_integer else "real"
        self.types[DIMENSION] = "integer"
        return "{}({})".format(*_SIZES[shape])

    def _family(
        self, atom: Expression, value: str, places: Sequence[Sequence[tuple[Expression, Binders]]]
    ) -> str:
        """A random family needs ranges, which reach as far as its indices do."""
        ranges = []
        for place in places:
            if not all(self._is_whole(*use) for use in place):
                raise ClaimError(f"the range of the indices of {atom.head} is not known")
            ranges.append([self._extreme(name, place) for name in ("Min", "Max")])
        if value in ("real", "integer"):
            return f"{value}[{', '.join(map('..'.join, ranges))}]"
        listed = (f"(k{n}, {lower}, {upper})" for n, (lower, upper) in enumerate(ranges))
        return f"{value[:-1]}, {', '.join(listed)})"

    def _extreme(self, name: str, uses: Sequence[tuple[Expression, Binders]]) -> str:
        """The least or the greatest value of an index."""
        found: dict[str, None] = {}
        for index, binders in uses:
            for binder in reversed(binders):
                if binder.args[1] in free_symbols(index):
                    if not counts(binder):
                        raise ClaimError(f"the index {to_latex(index)} has no range")
                    end = binder.args[2 + ((name == "Max") == _rises(index, binder.args[1]))]
                    if not self._is_whole(end, binders):
                        end = function("floor" if end is binder.args[3] else "ceiling", end)
                    index = substitute(index, {binder.args[1]: end})
            found[self.text(index, ())] = None
        return f"{name}({', '.join(found)})" if len(found) > 1 else next(iter(found))

    def _discrete(self, variable: Expression, binders: Binders) -> str:
        """Each argument of an entropy is a variable of its own, since it may lie in any group."""
        if any(_binder_of(x, binders) for x in free_symbols(variable)):
            raise ClaimError("an entropy cannot take a variable with an index")
        name = self.variables.name((Op.ENTROPY, variable), variable, ())
        self.types[name] = "discrete"
        return name


def _rises(index: Expression, letter: Expression) -> bool:
    """A guess, which the kernel checks in proving that each member exists."""
    return all(letter not in free_symbols(x) for x in walk(index) if x.op is Op.NEG)


def _binder_of(part: Expression, binders: Binders) -> Expression | None:
    return next((binder for binder in reversed(binders) if binder.args[1] == part), None)
