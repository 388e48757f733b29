"""Which moments a random term is seen to have, by Hölder's and Minkowski's inequalities."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from kronproof.kernel.algebra import Monomial
from kronproof.kernel.algebra.polynomial import monomial_term
from kronproof.kernel.checker import cached
from kronproof.logic import INTEGER, ONE, Term, apply, fresh, number, shape, substitute, subterms
from kronproof.logic.randomness import is_random
from kronproof.theories.probability.operators import body
from kronproof.theories.probability.trusted.closed_forms import by_law
from kronproof.theories.probability.trusted.dependence import (
    CONDITIONAL,
    are_independent,
    has_independent_terms,
)
from kronproof.theories.probability.trusted.knowledge import Knowledge, is_name
from kronproof.theories.probability.trusted.named_laws import stated_law, transposed


class Weight(NamedTuple):
    """How heavy a tail may be: the term is in L^p for p = 1/`index`, or if `is_open` for less."""

    index_: Fraction
    is_open: bool = False

    def with_factor(self, other: "Weight") -> "Weight":
        return Weight(self.index_ + other.index_, self.is_open or other.is_open)

    def to_the(self, power: Fraction | int) -> "Weight":
        return self if self >= UNKNOWN else Weight(self.index_ * power, self.is_open)


BOUNDED, ALL_MOMENTS = Weight(Fraction(0)), Weight(Fraction(0), True)
INTEGRABLE, UNKNOWN = Weight(Fraction(1)), Weight(Fraction(10**9))

_BOUNDED = ("sin", "cos", "tanh", "atan", "erf", "erfc", "Phi", "support", "card", "rank", "Table")
# Their size is at most a multiple of 1 plus the sum of the sizes of their arguments.
_SUBLINEAR = (
    *("add", "neg", "Abs", "Min", "Max", "floor", "ceiling", "plus", "transpose", "trace"),
    *("norm", "spectral_norm", "nuclear_norm", "max_norm", "lp_norm"),
    *("entry", "column", "hstack", "vstack", "vec"),
)
_MULTILINEAR = ("mul", "scale", "times", "inner", "kron", "restrict")
_SUMS = ("Sum", "MatrixSum", "Maximum", "Minimum")
_FINITE = ("Bernoulli", "Rademacher", "Binomial")
_MAX_DEPTH = 2  # of facts that bound one term by another


def is_integrable(known: Knowledge, term: Term) -> bool:
    if weight(known, term) <= INTEGRABLE:
        return True
    parts = known.by_random_part(term) if term.is_number else {}
    if parts and all(has_mean(known, monomial) for monomial in parts):
        return True
    stated = (body(fact.args[0]) for fact in known.facts_on(term, "integrable")) if parts else ()
    alike = (other for other in stated if other.is_number and other.free == term.free)
    return any(known.normal.vanishes(other - term) for other in alike)


def has_mean(known: Knowledge, factors: Monomial) -> bool:
    """Whether a product of random factors is integrable."""
    if weight(known, monomial_term(factors)) <= INTEGRABLE:
        return True
    if len(groups := independent_groups(known, factors)) > 1:
        return all(has_mean(known, group) for group in groups)
    if (form := by_law(known, factors)) and known.shows(*form.conditions):
        return True
    if found := independent_product(known, factors):
        inner, renamed = known.inside(found)
        return is_integrable(inner, renamed.args[0])
    return _has_integrable_terms(known, factors)


def _has_integrable_terms(known: Knowledge, factors: Monomial) -> bool:
    """Whether a factor is a sum of fixed length whose terms, times the rest, have means."""
    for place, (base, power) in enumerate(factors):
        if base.op == "Sum" and power in (1, 2) and not any(map(is_random, base.args[2:])):
            rest = monomial_term((*factors[:place], *factors[place + 1 :]))
            rest = rest if power == 1 else rest * base
            inner, renamed = known.inside(base, rest)
            return is_integrable(inner, renamed.args[0] * rest)
    return False


def independent_groups(known: Knowledge, factors: Monomial) -> list[Monomial]:
    """The factors in two independent groups, the first of which has one term or one name."""
    for base, _ in factors if factors[1:] else ():
        names = {x for x in subterms(base) if is_name(x)}
        first = tuple(x for x in factors if x[0] is base or names.intersection(subterms(x[0])))
        second = tuple(x for x in factors if x not in first)
        if second and are_independent(known, monomial_term(first), monomial_term(second)):
            return [first, second]
    return [factors]


def independent_product(known: Knowledge, factors: Monomial) -> Term | None:
    """The factors as one `Product` of independent terms."""
    (base, times), *others = factors
    if base.op == "Product" and not others and times > 0 and isinstance(times, int):
        found = apply("Product", base.args[0] ** times, *base.args[1:])
    elif base.op == "If" and base.args[0].op == "All" and not others and times == 1:
        event, *limits = base.args[0].args
        if base is not apply("If", base.args[0], 1, 0):
            return None
        found = apply("Product", apply("If", event, 1, 0), *limits)
    elif all(part.op == "exp" for part, _ in factors):
        exponent = sum((part.args[0] * power for part, power in others), base.args[0] * times)
        parts = [*known.by_random_part(exponent).items()]
        if len(parts) != 1 or (total := monomial_term(parts[0][0])).op != "Sum":
            return None
        term, *limits = known.inside(total, exponent)[1].args
        found = apply("Product", apply("exp", parts[0][1] * term), *limits)
    else:
        return None
    return found if has_independent_terms(known, found) else None


@cached(8192)
def weight(known: Knowledge, term: Term, depth: int = 0) -> Weight:
    if not is_random(term):
        return BOUNDED
    found = _by_parts(known, term, depth)
    if found is BOUNDED or depth > _MAX_DEPTH:
        return found
    found = min([found, *_by_facts(known, term, depth + 1)])
    return _by_cases(known, term, depth + 1) if found >= UNKNOWN else found


def _by_cases(known: Knowledge, term: Term, depth: int) -> Weight:
    """A term in a bounded random integer is one of finitely many terms."""
    for name in (x for x in subterms(term) if is_name(x) and x.sort == INTEGER and x is not term):
        ends = [
            next((x for x in _bounds(known, name, side) if x.sort == INTEGER), name)
            for side in "><"
        ]
        if not any(map(is_random, ends)):
            k = fresh("k", INTEGER, term, *known.given)
            inner = known.assuming(ends[0] <= k, k <= ends[1])
            return weight(inner, substitute(term, {name: k}), depth)
    return UNKNOWN


def _by_parts(known: Knowledge, term: Term, depth: int) -> Weight:
    op, args = term.op, term.args

    def of(part: Term) -> Weight:
        return weight(known, part, depth)

    if any(is_random(size) for x in args if x.is_matrix for size in shape(x)):
        return UNKNOWN
    if op in _BOUNDED or _has_few_values(known, term):
        return BOUNDED
    if op in _SUBLINEAR or op in ("If", "either"):
        return max(of(arg) for arg in args if arg.is_number or arg.is_matrix)
    if op in _MULTILINEAR:
        return _of_product(list(map(of, args)))
    if op in _SUMS and not any(map(is_random, args[2:])):
        inner, renamed = known.inside(term)
        return weight(inner, renamed.args[0], depth)
    if op in CONDITIONAL:  # one that does not exist is 0
        return min(of(body(args[1])), INTEGRABLE)
    if op == "sqrt":
        return of(args[0]).to_the(Fraction(1, 2))
    if op == "div" and _is_away_from_zero(known, args[1]):
        return of(args[0])
    if op == "log" and _is_away_from_zero(known, args[0]):
        return of(args[0]).to_the(Fraction(1, 100))
    if op in ("exp", "cosh", "sinh"):
        is_bounded = of(args[0]) == BOUNDED or (op == "exp" and known.shows(args[0] <= 0))
        return BOUNDED if is_bounded else ALL_MOMENTS if _is_light(known, args[0]) else UNKNOWN
    if op == "pow" and not is_random(args[1]):
        if args[1].op == "number" and args[1].value > 0:
            return of(args[0]).to_the(args[1].value)
        if of(args[0]) <= ALL_MOMENTS and known.shows(args[1] >= 0):
            return of(args[0])
        if known.shows(args[1] <= 0) and _is_away_from_zero(known, args[0]):
            return BOUNDED
    return UNKNOWN


def _of_product(weights: list[Weight]) -> Weight:
    found = BOUNDED
    for factor in weights:
        found = found.with_factor(factor)
    return found


def _has_few_values(known: Knowledge, term: Term) -> bool:
    """Whether the term is a function of names that each have finitely many values."""
    if is_name(term) and (law := stated_law(known, term)):
        return law.op in _FINITE
    if is_name(term):
        ends = (_bounds(known, term, side) for side in "<>")
        return term.sort == INTEGER and not any(all(map(is_random, side)) for side in ends)
    parts = [arg for arg in term.args if is_random(arg)]
    return bool(parts) and not term.binds and all(_has_few_values(known, x) for x in parts)


def _is_away_from_zero(known: Knowledge, term: Term) -> bool:
    if not is_random(term):
        return True
    floors = (side for side in _bounds(known, term, ">") if not is_random(side))
    return any(known.shows(x > 0) for x in floors) or known.shows(term >= ONE / 1000)


def _is_light(known: Knowledge, term: Term) -> bool:
    """Whether exp(s*|term|) has a mean for every s."""
    if weight(known, term) == BOUNDED:
        return True
    if (law := stated_law(known, term)) and law.op in ("Normal", "NormalVector", "Poisson"):
        return True
    if any(body(fact.args[0]) is term for fact in known.facts_on(term, "subgaussian")):
        return True
    if term.op in _SUMS and not any(map(is_random, term.args[2:])):
        inner, renamed = known.inside(term)
        return _is_light(inner, renamed.args[0])
    parts = [arg for arg in term.args if is_random(arg)]
    is_multiple = len(parts) == 1 and (
        term.op in _MULTILINEAR or (term.op == "div" and parts[0] is term.args[0])
    )
    return (term.op in _SUBLINEAR or is_multiple) and all(_is_light(known, x) for x in parts)


def _bounds(known: Knowledge, term: Term, side: str) -> Iterator[Term]:
    """What the facts say that the term is below ("<") or above (">"), almost surely."""
    for fact in known.facts_on(term, "<", "<=", "==", ">=", ">"):
        left, right = fact.args
        if left is term and fact.op[0] in (side, "="):
            yield right
        if right is term and fact.op[0] != side:
            yield left


def _by_facts(known: Knowledge, term: Term, depth: int) -> Iterator[Weight]:
    if stated_law(known, term):
        yield ALL_MOMENTS
    for fact in known.facts_on(term, "integrable", "subgaussian"):
        for core, power in _cores(known, body(fact.args[0])):
            if _is_multiple(known, term, core):
                yield ALL_MOMENTS if fact.op == "subgaussian" else INTEGRABLE.to_the(1 / power)
    for fact in known.facts_on(term, "<", "<=", ">=", ">", "=="):
        for low, high in [fact.args[:: -1 if fact.op[0] == ">" else 1]]:
            is_size = low.op in ("Abs", "norm") or (low.op == "pow" and low.args[1].value == 2)
            for core, power in _cores(known, low) if is_size else ():
                if _is_multiple(known, term, core):
                    yield weight(known, high, depth).to_the(1 / power)
    for fact in known.facts_on(term, "same"):
        if term in fact.args:
            yield weight(known, fact.args[fact.args[0] is term], depth)
    if term.is_number:
        sides = [
            min((weight(known, x, depth) for x in _bounds(known, term, side)), default=UNKNOWN)
            for side in "<>"
        ]
        yield max(sides)


def _cores(
    known: Knowledge, term: Term, power: Fraction = Fraction(1)
) -> Iterator[tuple[Term, Fraction]]:
    """Terms u and powers p for which |u|^p is at most a multiple of 1 + |term|^power."""
    yield term, power
    random = [arg for arg in term.args if is_random(arg)]
    if term.op == "times" and len(term.args) == 2 and transposed(term.args[0]) is term.args[1]:
        yield from _cores(known, term.args[0], 2 * power)  # its trace is the squared norm
    if len(random) != 1 or term.binds:
        return
    (part,) = random
    if term.op in ("Abs", "norm", "neg", "add", "plus", "transpose"):
        yield from _cores(known, part, power)
    elif term.op in ("mul", "scale", "div") and not (term.op == "div" and part is term.args[1]):
        if all(known.shows(apply("!=", x, 0)) for x in term.args if x is not part and x.is_number):
            yield from (
                _cores(known, part, power)
                if part.kind is term.kind or (part.is_number and term.is_number)
                else ()
            )
    elif term.op == "pow" and part is term.args[0]:
        exponent = term.args[1]
        options = [exponent] if exponent.op == "number" else map(number, (4, 2, 1))
        least = next((x for x in options if known.shows(exponent >= x)), None)
        is_defined = exponent.op == "number" and exponent.value.denominator == 1
        if least and least.value > 0 and (is_defined or known.shows(part >= 0)):
            yield from _cores(known, part, power * least.value)


def _is_multiple(known: Knowledge, term: Term, core: Term) -> bool:
    """Whether the term is a multiple of the core plus a constant."""
    if term is core or not (term.is_number and core.is_number) or not term.free & core.free:
        return term is core
    own, other = ({m: c for m, c in known.by_random_part(x).items() if m} for x in (term, core))
    if not own or own.keys() != other.keys():
        return False
    first = next(iter(own))
    return known.shows(apply("!=", other[first], 0)) and all(
        known.normal.vanishes(own[m] * other[first] - other[m] * own[first]) for m in own
    )
