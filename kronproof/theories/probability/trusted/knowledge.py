"""What the hypotheses of a goal say of its random variables, at almost every outcome."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache

from kronproof.kernel.algebra import Monomial, Normalizer, normalizer
from kronproof.kernel.algebra.polynomial import monomial_term
from kronproof.kernel.checker import cached
from kronproof.kernel.goal import in_range
from kronproof.kernel.records import domain
from kronproof.logic import (
    INTEGER,
    OO,
    Term,
    apply,
    arguments_of,
    body_at,
    conjunction,
    conjuncts,
    disjunction,
    equation,
    negation,
    renamed_apart,
    subterms,
    symbols,
    total,
)
from kronproof.logic.randomness import has_randomness, is_random, is_random_name
from kronproof.theories.probability.operators import body

ON_THE_WHOLE_SPACE = ("AlmostSurely", "integrable", "independent", "subgaussian", "~")


class Knowledge:
    """Hypotheses, with each that holds almost surely read at `OUTCOME`. Get it from `knowledge_of`.

    What follows from them holds almost surely, and so holds outright if it is not random. That is
    so for all values of an integer at once, and for each value of a real apart.
    """

    def __init__(self, given: tuple[Term, ...]) -> None:
        self.given = tuple(fact for fact in given if not is_random(fact))
        self.at_outcome = tuple(dict.fromkeys(conjuncts(map(_at_outcome, self.given))))
        self._instances: dict[tuple[Term, ...], list[Term]] = {}

    @cached_property
    def normal(self) -> Normalizer:
        return normalizer(tuple(filter(_is_for_arithmetic, self.at_outcome)))

    @cached_property
    def _frame(self) -> Normalizer:
        """Of the hypotheses that are not on random variables, which settle most indices at once."""
        return normalizer(tuple(fact for fact in self.given if not fact.contains("across", "All")))

    def assuming(self, *facts: Term) -> Knowledge:
        """With more facts, of which it ignores any that are random."""
        return knowledge_of(tuple(dict.fromkeys(conjuncts((*self.given, *facts)))))

    def inside(self, binder: Term, *avoid: Term) -> tuple[Knowledge, Term]:
        """What holds in a binder's body, and the binder with a variable that is new here."""
        renamed = renamed_apart(binder, *self.given, *avoid, stem="k" if binder.is_ranged else "")
        return self.assuming(*in_range(renamed), *self._between_limits(renamed)), renamed

    def _between_limits(self, binder: Term) -> list[Term]:
        """An integral reads its body only strictly between limits that are in order."""
        if binder.op not in ("Integral", "Integrable") or not binder.args[2].is_number:
            return []
        _, x, lower, upper = binder.args
        if upper is OO:
            return [x > lower]
        return [x > lower, x < upper] if upper.is_number and self.shows(lower <= upper) else []

    def shows(self, *conditions: Term) -> bool:
        """Whether arithmetic gives them, almost surely."""
        return all(
            (not has_randomness(x) and self._frame.holds(x)) or self.normal.holds(x)
            for x in conditions
        )

    def has_terms(self, binder: Term) -> bool:
        """Whether the limits of its index are whole and in order."""
        lower, upper = binder.args[2:]
        return lower.sort == upper.sort == INTEGER and self.shows(lower <= upper)

    def is_zero(self, term: Term) -> bool:
        return self.normal.vanishes(term) or self.shows(equation(term, 0))

    def facts_on(self, term: Term, *ops: str) -> list[Term]:
        """The facts with these operators, with each `All` taken at the indices in the term."""
        indices = _instantiating(term)
        if indices not in self._instances:
            self._instances[indices] = [*self._instantiated(self.at_outcome, indices)]
        return [fact for fact in self._instances[indices] if fact.op in ops]

    def _instantiated(self, facts: Iterable[Term], indices: tuple[Term, ...]) -> Iterator[Term]:
        for fact in conjuncts(facts):
            if not any(map(is_random_name, fact.free)):
                continue
            yield fact
            if fact.op == "All":
                lower, upper = fact.args[2:]
                inside = (
                    k for k in indices if all(map(self._frame.holds, (lower <= k, k <= upper)))
                )
                yield from self._instantiated((body_at(fact, k) for k in inside), indices)
            elif (
                fact.op == "or"
                and not is_random(guard := disjunction(fact.args[:-1]))
                and self.shows(negation(guard))
            ):
                yield from self._instantiated([_at_outcome(fact.args[-1])], indices)

    def by_random_part(self, term: Term) -> dict[Monomial, Term]:
        """The term as a sum of products of random factors: the coefficient of each."""
        parts: dict[Monomial, list[Term]] = {}
        for monomial, scale in self.normal.of(term).items:
            random = tuple(factor for factor in monomial if is_random(factor[0]))
            fixed = (factor for factor in monomial if factor not in random)
            parts.setdefault(random, []).append(monomial_term(fixed, scale))
        return {random: total(coefficients) for random, coefficients in parts.items()}


@cached(1024)
def knowledge_of(given: tuple[Term, ...]) -> Knowledge:
    return Knowledge(given)


def is_name(term: Term) -> bool:
    """Whether the term is a random variable's name, or a family's at fixed indices."""
    is_applied = term.op in ("at", "matrix") and is_random_name(term.args[0])
    return is_applied and not any(map(is_random, arguments_of(term)[:-1]))


def indices_in(term: Term) -> list[Term]:
    """The indices, not bound in the term, at which it reads a random family, matrix or set."""
    found: list[Term] = []
    for part in subterms(term, under_binders=True):
        if is_name(part):
            found += arguments_of(part)[:-1]
        elif part.op in ("entry", "column", "in") and is_random(part):
            found += part.args[:1] if part.op == "in" else part.args[1:2]
    is_fixed = (k for k in found if k.sort == INTEGER and not is_random(k))
    return [k for k in dict.fromkeys(is_fixed) if k.free <= term.free]


@lru_cache(maxsize=4096)
def _instantiating(term: Term) -> tuple[Term, ...]:
    return tuple(dict.fromkeys([*indices_in(term), *_integers(term)]))


def _integers(term: Term) -> list[Term]:
    """The variables in its indices, for a hypothesis on X[k + 1] or on c[k]*X."""
    plain = (x for x in subterms(term, under_binders=True) if x.op in ("at", "matrix"))
    indices = (k for x in plain if not is_random(x) for k in arguments_of(x) if k.name)
    names = symbols(*indices_in(term), *(k for k in indices if k in term.free))
    return [name for name in names if name.sort == INTEGER]


def _at_outcome(fact: Term) -> Term:
    """What the fact says at almost every outcome, with all that it says of the whole space."""
    match fact.op:
        case "AlmostSurely":
            return _at_outcome(body(fact.args[0]))
        case "~":
            return conjunction([fact, *domain(fact.args[1]), *_support(fact)])
        case "and":
            return conjunction(map(_at_outcome, fact.args))
        case "All" if not any(map(is_random, fact.args[2:])):
            parts = conjuncts([_at_outcome(fact.args[0])])
            return conjunction(apply("All", part, *fact.args[1:]) for part in parts)
    return fact


def _support(fact: Term) -> list[Term]:
    x, law = body(fact.args[0]), fact.args[1]
    match law.op, law.args:
        case "Bernoulli", _:
            return [x >= 0, x <= 1, disjunction([equation(x, 0), equation(x, 1)])]
        case "Rademacher", _:
            return [x >= -1, x <= 1, disjunction([equation(x, -1), equation(x, 1)])]
        case "Binomial", [n, _]:
            return [x >= 0, x <= n]
        case "Uniform", [a, b]:
            return [x > a, x < b, apply("!=", x, 0)]
        case "Exponential" | "ChiSquared", _:
            return [x > 0]
        case "Poisson", _:
            return [x >= 0]
        case "Normal", _:
            return [apply("!=", x, 0)]
        case "Subsets", [_, size]:
            return [equation(apply("card", x), size)]
    return []


def _is_for_arithmetic(fact: Term) -> bool:
    """It can do nothing with independence and the like, and is slowed by nested ranges."""
    is_nested = fact.op == "All" and is_random(fact) and fact.args[0].contains("All", "Sum")
    return not (is_nested or fact.contains(*ON_THE_WHOLE_SPACE))
