"""Matrices as sums of words: products of factors that no law takes apart, with coefficients."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator, Sequence
from functools import reduce

from kronproof.kernel.algebra import Normalizer, TooLong
from kronproof.logic import (
    ONE,
    REAL,
    ZERO,
    Term,
    apply,
    conjuncts,
    equation,
    number,
    product,
    shape,
    substitute,
    with_standard_indices,
)
from kronproof.logic.interruption import checkpoint
from kronproof.theories.matrices.overloads import MAX_POWER
from kronproof.theories.matrices.trusted import laws, measures, series
from kronproof.theories.matrices.trusted.laws import UNIT, joined, rows, times, transpose

Word = tuple[Term, ...]
Form = dict[Word, Term]  # each word's coefficient

MAX_WORDS = 2_000
MAX_STEPS = 20_000  # hypotheses may rewrite each other for ever
MAX_WRITTEN_OUT = 8
_ENDLESS = "the equations rewrite each other without end"


class MatrixNormalizer:
    """Normal forms of terms whose shapes fit, given scalar hypotheses and some equations."""

    def __init__(
        self,
        scalars: Normalizer,
        equations: Iterable[Term] = (),
        indices: Sequence[Term] = (),
        *,
        close_bits: bool = False,
    ) -> None:
        self.scalars, self.indices, self.close_bits = scalars, indices, close_bits
        self.rewrites: dict[Word, Term] = {}
        self.values: dict[Term, Term] = {}  # of numbers such as trace(A)
        self.tracing: set[Word] = set()
        self._general: list[Term] = []  # the equations under `All`
        self._steps = 0
        self.forget()
        self._learn_all(equations)

    def forget(self) -> None:
        """Drop the forms that were found with fewer equations."""
        self.known: dict[Term, Form] = {}
        self.numbers: dict[Term, Term] = {}
        self._inner: dict[tuple[Term, ...], MatrixNormalizer] = {}

    def _learn_all(self, equations: Iterable[Term]) -> None:
        # An equation that holds a sum is read with only those before it, which ends the recursion.
        for given in conjuncts(equations):
            for fact in self._instances([given]):
                if fact.op == "same":
                    transposes = [self.tidy(transpose(side)) for side in fact.args]
                    self._learn(*fact.args)
                    self._learn(*transposes)
                elif fact.op == "==":
                    measures.learn(self, *fact.args)
            if given.op == "All":
                self._general.append(given)
                self.forget()

    def _instances(self, facts: Iterable[Term]) -> Iterator[Term]:
        for fact in conjuncts(facts):
            yield fact
            for index in self.indices if fact.op == "All" else ():
                body, bound, lower, upper = fact.args
                if all(map(self.scalars.facts.knows, (lower <= index, index <= upper))):
                    yield from self._instances([substitute(body, {bound: index})])

    def _learn(self, left: Term, right: Term) -> None:
        """Solve for a word: the longest on the left, by preference with a rational coefficient."""
        form = self.of(left - right)
        sides = (sorted(self.of(side), key=measures.order, reverse=True) for side in (left, right))
        words = [word for word in itertools.chain(*sides) if word in form]
        for word in sorted(words, key=lambda word: self.scalars.of(form[word]).constant is None):
            rest = {other: value for other, value in form.items() if other != word}
            returns = any(x[n : n + len(word)] == word for x in rest for n in range(len(x)))
            if word[0].op != "Identity" and not returns and self._is_divisor(form[word]):
                scale = self.scalars.tidy(-1 / form[word])
                self.rewrites[word] = apply("scale", scale, self.written(rest, left))
                self.forget()
                return

    def _is_divisor(self, coefficient: Term) -> bool:
        if (constant := self.scalars.of(coefficient).constant) is not None:
            return constant != 0
        is_plain = not coefficient.has_matrices
        return is_plain and self.scalars.facts.knows(apply("!=", coefficient, 0))

    def inside(self, binder: Term) -> tuple[MatrixNormalizer, Term]:
        """The normalizer for a binder's body, and the binder with an index that is new here."""
        scalars, renamed = self.scalars.inside(binder)
        index = renamed.args[1]

        def is_apart(*terms: Term) -> bool:  # from any other variable of that name
            return all(index not in term.free for term in terms)

        if (limits := renamed.args[1:]) not in self._inner:
            indices = [*filter(is_apart, self.indices), index]
            inner = MatrixNormalizer(scalars, (), indices, close_bits=self.close_bits)
            inner.rewrites = {old: new for old, new in self.rewrites.items() if is_apart(*old, new)}
            inner.values = {old: new for old, new in self.values.items() if is_apart(old, new)}
            inner._learn_all(filter(is_apart, self._general))
            self._inner[limits] = inner
        return self._inner[limits], renamed

    def same(self, first: Term, second: Term) -> bool:
        return first is second or self.scalars.holds(equation(first, second))

    def number(self, term: Term) -> Term:
        """A number or a condition, with the matrices in it in normal form."""
        if term not in self.numbers:
            self.numbers[term] = measures.rewritten(self, term)
        return self.numbers[term]

    def of(self, term: Term) -> Form:
        if term not in self.known:
            try:
                self.known[term] = self._compute(term)
            except RecursionError:
                raise TooLong(_ENDLESS) from None
        return self.known[term]

    def tidy(self, term: Term) -> Term:
        return self.written(self.of(term), term)

    def written(self, form: Form, like: Term) -> Term:
        """The form as a term, which has the shape of `like`."""
        words = sorted(form, key=measures.order)
        terms = [apply("scale", self.scalars.tidy(form[word]), times(*word)) for word in words]
        return joined("plus", terms) if terms else apply("Zero", *shape(like))

    def primitive(self, term: Term) -> tuple[Term, Term]:
        """A number and a matrix whose product is the term. Its multiples give the same matrix."""
        form = self.of(term)
        words = sorted(form, key=measures.order)
        polys = [self.scalars.of(form[word]) for word in words]
        if len(words) == 1:
            return form[words[0]], times(*words[0])
        if not words or not all(poly.items for poly in polys):
            return ONE, self.written(form, term)
        ratios = [poly.items[0][1] / polys[0].items[0][1] for poly in polys]
        if all(not (poly - polys[0] * r).terms for poly, r in zip(polys, ratios, strict=True)):
            multiples = dict(zip(words, map(number, ratios), strict=True))
            return form[words[0]], self.written(multiples, term)
        scale = number(polys[0].items[0][1])
        return scale, self.written({word: form[word] / scale for word in words}, term)

    def sum(self, forms: Iterable[Form]) -> Form:
        result: Form = {}
        for word, value in itertools.chain.from_iterable(form.items() for form in forms):
            result[word] = result[word] + value if word in result else value
        if len(result) > MAX_WORDS:
            raise TooLong("the expanded matrix is too long")
        return {word: value for word, value in result.items() if not self._vanishes(value)}

    def scaled(self, scale: Term, form: Form) -> Form:
        return {word: product([scale, value]) for word, value in form.items()}

    def multiplied(self, left: Form, right: Form) -> Form:
        return self.sum(self._expanded("times", (left, right)))

    def _vanishes(self, value: Term) -> bool:
        return value is ZERO or (value.op != "number" and self.scalars.vanishes(value))

    def _expanded(self, op: str, forms: Iterable[Form]) -> Iterator[Form]:
        """The terms of an operator that is linear in each argument."""
        for count, choice in enumerate(itertools.product(*(form.items() for form in forms))):
            if count > 10 * MAX_WORDS:
                raise TooLong("the expanded matrix is too long")
            words, values = zip(*choice, strict=True)
            yield self.scaled(product(values), self._on_words(op, *words))

    def _on_words(self, op: str, *words: Word) -> Form:
        if op == "times":
            factors = [f for word in words for f in word if f.op != "Identity"]
            return self._reduced(tuple(factors) or words[0])
        if op == "transpose" and len(words[0]) > 1:
            return self.of(times(*map(transpose, reversed(words[0]))))
        parts = [times(*word) for word in words]
        if op in ("kron", "khatri_rao"):
            parts = [part for whole in parts for part in laws.parts_of(op, whole)]
        if op == "kron":
            parts = [part for part in parts if part is not UNIT]
            if all(part.op == "Identity" for part in parts):
                return self.of(apply("Identity", product(map(rows, parts))))
            if len(parts) == 1:
                return self.of(parts[0])
        if op in ("diag", "hadamard") and (simpler := laws.entrywise(op, parts)):
            return self.of(simpler)
        law = {"transpose": laws.transposed(parts[0]), "vec": laws.vectorised(words[0])}.get(op)
        return self.of(law) if law else self.factor(apply(op, *parts))

    def _compute(self, term: Term) -> Form:
        op, args = term.op, term.args
        match op:
            case "Zero":
                return {}
            case "plus":
                return self.sum(map(self.of, args))
            case "scale":
                return self.sum([self.scaled(self.number(args[0]), self.of(args[1]))])
            case "times":
                return reduce(self.multiplied, map(self.of, args))
            case "transpose" | "vec" | "kron" | "khatri_rao" | "diag" | "hadamard":
                parts = laws.parts_of(op, term) if op == "kron" else args
                return self.sum(self._expanded(op, map(self.of, parts)))
            case "inverse":
                scale, core = self.primitive(args[0])
                law = laws.inverted(core, self.same)
                return self.scaled(1 / scale, self.of(law) if law else self.factor(apply(op, core)))
            case "resized" if all(map(self.same, shape(args[0]), shape(term))):
                return self.of(args[0])
            case "matrix_power":
                return self._power(args[0], self.whole(args[1]))
            case "meet":
                return self._meet(term)
            case "Kron" | "KhatriRao" | "MatrixSum":
                return series.over_k(self, term)
        if (law := laws.unfolded(term)) is not None:
            return self.of(law)
        sizes = [self._tidy_argument(arg) for arg in args]
        if op == "basis" and self.scalars.holds(apply("or", sizes[1] < 1, sizes[1] > sizes[0])):
            return {}
        return self.factor(UNIT if op == "basis" and sizes == [ONE, ONE] else apply(op, *sizes))

    def whole(self, term: Term) -> Term:
        """An integer term in normal form, if that is still an integer by its sort."""
        tidy = self._tidy_argument(term)
        return tidy if tidy.sort == term.sort else term

    def _power(self, matrix: Term, exponent: Term) -> Form:
        """The power 0 is the identity, and a power n + 1 has its first factor apart."""
        if exponent is ZERO:
            return self.of(apply("Identity", rows(matrix)))
        offset = self.scalars.of(exponent).offset if exponent.free else 0
        if 1 <= offset <= MAX_WRITTEN_OUT and self.scalars.holds(exponent >= 1):
            return self.of(times(matrix, apply("matrix_power", matrix, exponent - 1)))
        power = apply("matrix_power", self.tidy(matrix), exponent)
        return self.of(power) if 1 <= exponent.value <= MAX_POWER else self.factor(power)

    def _tidy_argument(self, term: Term) -> Term:
        if term.is_matrix:
            return self.tidy(term)
        return self.scalars.tidy(self.number(term)) if term.is_number else term

    def factor(self, factor: Term) -> Form:
        return self._reduced((with_standard_indices(factor),))

    def _reduced(self, word: Word) -> Form:
        changed = self.step(word)
        return {word: ONE} if changed is None else self.of(changed)

    def step(self, word: Word, *, in_trace: bool = False) -> Term | None:
        """The word after one equation or law, or with one 1×1 stretch taken out as a number."""
        for start, end in itertools.combinations(range(len(word) + 1), 2):
            checkpoint()
            stretch = word[start:end]
            value = self.rewrites.get(stretch) or (len(stretch) == 2 and self._pair(*stretch))
            is_number = shape(times(*stretch)) == (ONE, ONE) and stretch != (UNIT,)
            is_left_whole = stretch == word and (in_trace or word[0].op == word[-1].op == "meet")
            if not value and is_number and not is_left_whole:
                entry = measures.trace(self, stretch)
                value = apply("scale", self.numbers.setdefault(entry, entry), UNIT)
            if value:
                self._steps += 1
                if self._steps > MAX_STEPS:
                    raise TooLong(_ENDLESS)
                return times(*word[:start], value, *word[end:])
        return None

    def _pair(self, left: Term, right: Term) -> Term | None:
        if (law := laws.multiplied(left, right, self.same)) is not None:
            return law
        flipped = [self.flipped((factor,)) for factor in (right, left)]
        if all(word and len(word) == 1 for word in flipped):
            law = laws.multiplied(flipped[0][0], flipped[1][0], self.same)
        return law and transpose(law)

    def flipped(self, word: Word) -> Word:
        """The transpose, factor by factor; the empty word if one of them becomes a sum."""
        result: Word = ()
        for factor in word:
            form = {(factor,): ONE} if shape(factor) == (ONE, ONE) else self.of(transpose(factor))
            if list(form.values()) != [ONE]:
                return ()
            result = next(iter(form)) + result
        return result

    def _meet(self, term: Term) -> Form:
        spaces = set()
        for scale, core in map(self.primitive, term.args):
            if not self.scalars.holds(apply("!=", scale, 0)):
                core = apply("scale", scale, core)
            spaces.update(laws.parts_of("meet", core))
        proper = sorted((space for space in spaces if space.op != "Identity"), key=str)
        if not proper:
            return self.of(apply("Identity", rows(term)))
        law = laws.intersected(proper, self.same)
        return self.of(law) if law else self.factor(apply("meet", *proper))

    def written_out(self, binder: Term) -> list[Term] | None:
        """The terms or the factors, if there are few and their number is known."""
        body, index, lower, upper = binder.args
        count = self.scalars.of(upper - lower + 1).constant
        if count is None or count > MAX_WRITTEN_OUT or REAL in (lower.sort, upper.sort):
            return None
        return [substitute(body, {index: lower + j}) for j in range(int(count))]
