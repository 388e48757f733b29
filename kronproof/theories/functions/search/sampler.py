"""The sampler of claims with classes of functions, gradients or extrema."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from kronproof.kernel import Goal, Rejected
from kronproof.logic import INTEGER, TRUE, Claim, ClaimError, Term, number, subterms, symbols
from kronproof.search.samplers import Ask, Candidate, CheckTime, Delegating, Lifted, sampler_for
from kronproof.theories.functions.operators import AT_A_POINT, CLASSES, EXTREMA
from kronproof.theories.functions.search import shapes
from kronproof.theories.functions.search.lowering import Lowering

Form = Callable[[shapes.Choices], shapes.Shape]
Trial = tuple[Form, int, int]  # with a dimension, and a number of steps

_ON_A_LINE = (shapes.parabola, shapes.corner, shapes.two_bowls, shapes.huber, shapes.valley)
_PLAIN: list[Trial] = [
    (form, 1, count) for count in (1, 2) for form in (shapes.bowl, shapes.parabola, shapes.corner)
]
_WITHOUT_STEPS: list[Trial] = [(shapes.moved_bowl, 1, 1), (shapes.rounded_corner, 1, 1)]
_FURTHER: list[Trial] = [
    *((form, 1, count) for count in (1, 2, 3) for form in (shapes.bowl, *_ON_A_LINE)),
    *((form, 2, count) for count in (1, 2) for form in (shapes.bowl, shapes.planes)),
    *((form, 1, 8) for form in (shapes.bowl, shapes.corner)),
]
_BOUNDED: list[Trial] = [(shapes.valley, 1, count) for count in (1, 2)]
_RICH: list[Trial] = [
    (shapes.planes, 2, 1),
    *((form, 1, count) for count in (1, 2) for form in reversed(_ON_A_LINE)),
]
_PER_SHAPE = 3  # points that go to the kernel, each of which costs some proofs


def applies(claim: Claim) -> bool:
    return any(term.contains(*CLASSES, *AT_A_POINT, *EXTREMA) for term in claim.conditions)


class ClassSampler(Delegating):
    """Quadratics and corners on a line first, then other shapes, more steps, and the plane."""

    def __init__(self, claim: Claim, check_time: CheckTime) -> None:
        self.claim, self.check_time = claim, check_time
        self.precisions = self.precisions[:1]
        self._samplers: dict[Trial, Lifted | None] = {}
        self._goals: dict[Trial, Goal] = {}

    def forward(self, ask: Ask) -> Iterator[Candidate]:
        has_classes = any(term.contains(*CLASSES, *AT_A_POINT) for term in self.claim.conditions)
        has_steps = any(declaration.ranges for declaration in self.claim.variables)
        plain = _PLAIN if has_steps else [*_PLAIN, *_WITHOUT_STEPS]
        return self._asked(ask, [*plain, *_FURTHER] if has_classes else [*_BOUNDED, *plain])

    def thorough(self) -> Iterator[Candidate]:
        """Climb towards a failure, in the richest shapes first."""
        for trial in _RICH:
            if sampler := self._sampler(trial):
                yield from islice(sampler.near(self._goals[trial]), _PER_SHAPE)

    def near(self, goal: Goal) -> Iterable[Candidate]:
        return ()

    def outside(self, obligation: Goal) -> Iterable[Candidate]:
        """What is undefined here is so for whole shapes, or at their kinks."""
        if obligation.show.op == "==" and obligation.show.free <= {*self._dimensions()}:
            return self._misfits(obligation)
        is_own = obligation.show.op in ("Exists", "differentiable_at")
        if is_own:
            return self._asked(lambda sampler: sampler.examples(4), _PLAIN[:3])
        return self._asked(lambda sampler: sampler.outside(obligation), _PLAIN[:1])

    def cases(self, count: int) -> Iterator[Candidate]:
        return self.forward(lambda sampler: sampler.cases(_PER_SHAPE))

    def _misfits(self, obligation: Goal) -> Iterator[Candidate]:
        """Points where two sizes differ. Only what is read before the misfit can be written out."""
        given = tuple(fact for fact in self.claim.given if fact in obligation.given)
        before = replace(self.claim, given=given, premises=(), show=TRUE)
        least = self._sizes(1, 1)
        for sizes in (least, *(least | {x: number(2)} for x in symbols(obligation.show))):
            with suppress(Rejected, ClaimError, ArithmeticError):
                lowering = Lowering(before, sizes, shapes.bowl)
                inner = sampler_for(lowering.lowered(), self.check_time)
                yield from islice(Lifted(inner, lowering.lifted).examples(1), 1)

    def _asked(self, ask: Ask, trials: Iterable[Trial]) -> Iterator[Candidate]:
        for sampler in filter(None, map(self._sampler, dict.fromkeys(trials))):
            yield from islice(ask(sampler), _PER_SHAPE)

    def _sampler(self, trial: Trial) -> Lifted | None:
        """None if the claim has no such form, or the same as in another trial."""
        self.check_time()
        if trial not in self._samplers:
            self._samplers[trial], (form, dimension, count) = None, trial
            with suppress(Rejected, ClaimError, ArithmeticError):
                lowering = Lowering(self.claim, self._sizes(dimension, count), form)
                claim = lowering.lowered()
                if (goal := Goal.of(claim.given, claim.show)) not in self._goals.values():
                    inner = sampler_for(claim, self.check_time)
                    self._goals[trial], self._samplers[trial] = goal, Lifted(inner, lowering.lifted)
        return self._samplers[trial]

    def _dimensions(self) -> list[Term]:
        """The names in the shapes of the variables, and of the functions' arguments."""
        declared = (x for d in self.claim.variables for x in (d, *d.parameters))
        return symbols(*(size for d in declared for size in d.shape))

    def _sizes(self, dimension: int, count: int) -> dict[Term, Term]:
        """If there is a family, every integer counts its members or picks one.

        So does one in the limits of a sum of vectors, which is written out.
        """
        declared, sizes = self.claim.variables, self._dimensions()
        has_families = any(d.ranges for d in declared)
        counts = [d.symbol for d in declared if has_families and d.symbol.sort == INTEGER]
        parts = subterms(*self.claim.conditions, under_binders=True)
        limits = symbols(*(end for x in parts if x.op == "MatrixSum" for end in x.args[2:]))
        counts += [d.symbol for d in declared if d.symbol in limits]
        found = {**dict.fromkeys(counts, count), **dict.fromkeys(sizes, dimension)}
        return {x: number(value) for x, value in found.items() if x.sort == INTEGER}
