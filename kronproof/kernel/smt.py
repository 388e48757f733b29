"""Conditions as polynomial problems for z3, in SMT-LIB text.

z3 sees only `+ - *` and `ite`. Every other term is an unknown, of which it is told the basic
lemmas and, for a constant, an enclosure.
"""

from collections import deque
from collections.abc import Callable, Iterable
from functools import lru_cache, reduce

from flint import arb, ctx

from kronproof.kernel import numbers
from kronproof.kernel.axioms import Role, axioms_about
from kronproof.kernel.evaluate import Evaluator
from kronproof.kernel.solver import solve
from kronproof.logic import (
    BOOLEAN,
    FUNCTION,
    INTEGER,
    ONE,
    Kind,
    Term,
    admits,
    apply,
    equation,
    implication,
    negation,
    number,
    with_standard_indices,
)
from kronproof.logic.interruption import checkpoint

MAX_DEGREE = 40  # a higher power is an unknown
MAX_ROOT = 6
_CONSTANT_BITS = 44
_MAX_TEXT = 50_000  # characters, of one number
_SPELLING = {"add": "+", "mul": "*", "neg": "-", "If": "ite", "==": "="}


class Problem:
    """A growing set of assertions. `facts_on` tells it more about each new unknown."""

    def __init__(self, facts_on: Callable[[Term], Iterable[Term]]) -> None:
        self.facts_on = facts_on
        self.unknowns: dict[Term, str] = {}
        self.texts: dict[Term, str] = {}
        self.assertions: dict[str, None] = {}
        self._pending: deque[Term] = deque()  # facts on new unknowns, which may bring in more

    def copy(self) -> "Problem":
        other = Problem(self.facts_on)
        other.unknowns, other.texts = dict(self.unknowns), dict(self.texts)
        other.assertions = dict(self.assertions)
        return other

    def add(self, condition: Term) -> None:
        self._pending.append(condition)
        while self._pending:
            self.assertions[f"(assert {self.text(self._pending.popleft())})"] = None

    def solve(self, budget: int, *, integers: bool, ask: str = "") -> str:
        """`sat`, `unsat` or `unknown`, and then z3's answer to `ask`."""
        return solve(self.script(integers=integers), budget, integers=integers, ask=ask)

    def script(self, *, integers: bool) -> str:
        """The problem; without `integers`, its relaxation to the reals."""
        lines = []
        for term, name in self.unknowns.items():
            if term.sort == BOOLEAN:
                lines.append(f"(declare-const {name} Bool)")
            elif term.sort == INTEGER and integers:
                lines.append(f"(declare-const i{name} Int)")
                lines.append(f"(define-fun {name} () Real (to_real i{name}))")
            else:
                lines.append(f"(declare-const {name} Real)")
        return "".join((*lines, *self.assertions))

    def text(self, term: Term) -> str:
        if term not in self.texts:
            text = self._translate(term)
            # A power or an `Abs` repeats its argument, so that nested ones grow exponentially.
            is_too_long = len(text) > _MAX_TEXT and term.is_number
            self.texts[term] = self._name(term) if is_too_long else text
        return self.texts[term]

    def _call(self, function: str, *args: Term) -> str:
        return f"({function} {' '.join(map(self.text, args))})"

    def _translate(self, term: Term) -> str:
        checkpoint()
        op, args = term.op, term.args
        whole = all(arg.sort == INTEGER for arg in args)
        match op:
            case "number":
                return _numeral(term) if term.value >= 0 else self._call("-", -term)
            case "true" | "false":
                return op
            case _ if op in _SPELLING:
                return self._call(_SPELLING[op], *args)
            # Between integers a strict inequality has a gap of 1, which the relaxation keeps.
            case "<" if whole:
                return self.text(args[0] + 1 <= args[1])
            case ">" if whole:
                return self.text(args[0] >= args[1] + 1)
            case "!=":
                return self._call("or", args[0] < args[1], args[0] > args[1])
            case "not" if negation(args[0]) is not term:
                return self.text(negation(args[0]))
            case "Exists":
                return self._call("not", negation(term))
            case "and" | "or" | "not" | "<" | "<=" | ">=" | ">":
                return self._call(op, *args)
            case "Abs":
                return self.text(apply("If", args[0] >= 0, args[0], -args[0]))
            case "Min" | "Max" if len(args) > 2:
                return self.text(reduce(lambda a, b: apply(op, a, b), args))
            case "Min" | "Max":  # with `let`, or the text would double with each argument
                a, b = map(self.text, args)
                return f"(let ((a {a}) (b {b})) (ite (<= a b) {'a b' if op == 'Min' else 'b a'}))"
            case "div" if args[0] is not ONE:
                return self._call("*", args[0], 1 / args[1])
            case "pow" if (power := _polynomial_power(*args)) is not None:
                return self._call("*", ONE, *power)
        return self._unknown(with_standard_indices(term))

    def _name(self, term: Term) -> str:
        return self.unknowns.setdefault(term, f"u{len(self.unknowns)}")

    def _unknown(self, term: Term) -> str:
        if term not in self.unknowns:
            self._pending += (*_basic_facts(term), *_congruences(term, self.unknowns))
            self._name(term)
            self._pending += self.facts_on(term)
        return self.unknowns[term]


def _numeral(term: Term) -> str:
    value = numbers.rational(term.value)  # Python's own integers refuse to print many digits
    return f"{value.p}.0" if value.q == 1 else f"(/ {value.p}.0 {value.q}.0)"


def _polynomial_power(base: Term, exponent: Term) -> list[Term] | None:
    """The power as a product of the base, its root or its reciprocal, if that is short."""
    if exponent.op != "number":
        return None
    times, root = exponent.value.as_integer_ratio()
    if abs(times) > MAX_DEGREE or root > MAX_ROOT or (times == 1 and root > 2):
        return None
    factor = base if root == 1 else apply("sqrt", base) if root == 2 else base ** (ONE / root)
    return [factor if times > 0 else 1 / factor] * abs(times)


@lru_cache(maxsize=4096)
def _basic_facts(term: Term) -> tuple[Term, ...]:
    op, args = term.op, term.args
    facts = [] if term.free or term.sort == BOOLEAN else _enclosure(term)
    if op == "div":
        at_pole = apply("and", equation(args[1], 0), equation(term, 0))
        return (apply("or", equation(args[1] * term, 1), at_pole),)
    if op == "pow" and args[1].value.numerator == 1 and args[1].value.denominator <= MAX_ROOT:
        is_root = apply("and", term >= 0, equation(term ** (1 / args[1]), args[0]))
        return (*facts, implication([args[0] >= 0], is_root))
    # A constant's enclosure says enough, but for what ties it to another term.
    if not facts or term.operator.definition or op == "floor":
        for axiom in axioms_about(op, Role.BASIC):
            values = dict(zip(axiom.triggers[0].args, args, strict=True))
            if all(admits(variable.sort, value) for variable, value in values.items()):
                facts.append(implication(*axiom.instantiate(values)))
    return tuple(facts)


def _enclosure(constant: Term) -> list[Term]:
    try:
        with ctx.workprec(256):
            value = Evaluator().value(constant)
    except ArithmeticError:
        return []
    if not isinstance(value, arb):
        is_short = value.height_bits() < 512
        return [equation(constant, numbers.fraction(value))] if is_short else []
    if not 2.0**-200 < abs(value) < 2.0**200:
        return []
    with ctx.workprec(_CONSTANT_BITS):
        low, high = (number(numbers.fraction(end.fmpq())) for end in (value.lower(), value.upper()))
    return [low <= constant, constant <= high]


def _congruences(term: Term, earlier: Iterable[Term]) -> list[Term]:
    """A function, or a family, has equal values at equal arguments."""
    if term.op != "at" or any(argument.kind is FUNCTION for argument in term.args[1:]):
        return []
    return [
        implication(_equal_arguments(term, other), equation(term, other))
        for other in earlier
        if other.op == "at" and other.args[0] is term.args[0] and len(term.args) == len(other.args)
        if term.args[-1].kind is not Kind.OUTCOME or term.args[-1] is other.args[-1]
    ]


def _equal_arguments(term: Term, other: Term) -> list[Term]:
    pairs = zip(term.args[1:], other.args[1:], strict=True)
    return [equation(a, b) for a, b in pairs if a.kind is not Kind.OUTCOME]
