"""A link in one setting, as a claim for the kernel."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from kronproof.kernel import Verdict
from kronproof.logic import Claim
from kronproof.manuscript.assumptions import Floors, side_conditions
from kronproof.manuscript.entropies import dependences
from kronproof.manuscript.links import Fact, Outcome, Question, Standing
from kronproof.manuscript.premises import Setting
from kronproof.manuscript.slips import REVERSED
from kronproof.manuscript.trials import Trial
from kronproof.syntax.claims import parse_claim
from kronproof.syntax.tex.arrays import with_known_arrays
from kronproof.syntax.tex.conventions import Shape
from kronproof.syntax.tex.expression import ONE, ZERO, Expression, Op, compare, walk
from kronproof.syntax.tex.finite import LAST_TERM
from kronproof.syntax.tex.printing import to_latex
from kronproof.syntax.tex.quantities import is_an_unknown_series
from kronproof.syntax.tex.randomness import existing_means, held_constant
from kronproof.syntax.tex.shapes import Shapes
from kronproof.syntax.tex.translation import DIMENSION, translate
from kronproof.syntax.tex.vocabulary import CURVATURES

_KEEPS_SIGN = (Op.NUMBER, Op.ADD, Op.MUL, Op.DIV, Op.POW)
_EVIDENCE = ("witness", "certificate", "axioms")


class Reading(NamedTuple):
    """A claim, with what went into it and the kernel's verdict, if it was asked.

    Attributes:
        meanings: The LaTeX that each of its names stands for.
        assumptions: Those of its hypotheses that the manuscript does not state, in LaTeX.
        used: The numbers of the facts that it does state.
    """

    claim: Claim
    meanings: dict[str, str]
    assumptions: list[str]
    used: tuple[int, ...]
    verdict: Verdict | None = None

    @property
    def kind(self) -> str:
        return self.verdict.kind if self.verdict else ""

    def outcome(self, verdict: str, detail: str) -> Outcome:
        evidence = self.verdict.to_json() if self.verdict else {}
        return {
            "verdict": verdict,
            "detail": detail,
            "statement": str(self.claim),
            "claim": self.claim.to_json(),
            "meanings": self.meanings,
            "assumptions": self.assumptions,
            "used": sorted(set(self.used)),
            **{key: evidence.get(key) for key in _EVIDENCE},
        }


def read_as_claim(question: Question, setting: Setting, floors: Floors) -> Reading:
    """Raises `ClaimError` at what the claim language cannot say."""
    shapes, sources = _shapes(question, setting), setting.sources
    conditions = [setting.link, *(_for_the_kernel(question.facts[n], x) for n, x in sources)]
    link, *hypotheses = with_known_arrays(conditions, shapes)
    trial = Trial(link, hypotheses)
    integers = trial.integers | {*question.integers}
    found = side_conditions(trial.conditions, floors, integers, Shapes(trial.conditions, shapes))
    assumed = dict(found)
    sums = list(dependences(trial.conditions))
    means = list(existing_means(trial.conditions))
    show, given, types, meanings = translate(
        [trial.link, *assumed, *sums, *means, *trial.hypotheses],
        shapes=shapes,
        integers=integers,
        congruent=trial.congruent(floors) | _points(trial.conditions),
    )
    stated = {
        _rising(fact.statement): number
        for number, fact in enumerate(question.facts)
        if fact.standing is not Standing.ASSUMED
    }
    cited = [stated[x] for x in map(_rising, assumed) if x in stated]
    positive = {x.args[0] for x in assumed if x.text == ">" or x.args[1] == ONE}
    told = [
        to_latex(condition)
        for condition, is_told in assumed.items()
        if is_told and _rising(condition) not in stated and not _is_implied(condition, positive)
    ]
    used = [fact for n, fact in enumerate(question.facts) if n in setting.used]
    guessed = dict.fromkeys(x.text for fact in used for x in fact.guessed)
    told += (rf"\text{{what is said of }} {x} \text{{ holds for any }} {x}" for x in guessed)
    if any(fact.standing is Standing.DISTANT for fact in used):
        told.append(r"\text{what was said earlier, and is not cited, applies here}")
    customs = {n for n, fact in enumerate(question.facts) if fact.standing is Standing.ASSUMED}
    written = [(x.number, compare(x.quantity, "=", x.value)) for x in setting.equations]
    told += (to_latex(x) for n, x in (*written, *sources) if n in customs)
    if any(part.op is Op.OVER for part in walk(*conditions)):
        told = [x for x in told if not x.startswith(r"1 \le \lvert")]
        told.append(r"\text{sums and extrema are over finite sets, not empty}")
    if any(map(is_an_unknown_series, walk(*conditions))):
        told = [x for x in told if LAST_TERM.text not in x]
        told.append(r"\text{series converge, and are cut at one place}")
    if constants := held_constant(trial.conditions):
        told.append(r"\text{not random: } " + ", ".join(map(to_latex, constants)))
    if means:
        told.append(r"\text{each term has a mean}")
    if sums:
        told.append(r"\text{any two of } X, Y \text{ and } X + Y \text{ determine the third}")
    if DIMENSION in types:
        size = _dimension(setting.link, meanings)
        given += [f"{DIMENSION} == {size}"] if size else []
        told.append(r"\text{all dimensions are " + (f"}} {meanings[size]}" if size else "equal}"))
    claim = parse_claim(show, given=dict.fromkeys(given), vars=types)
    return Reading(claim, meanings, told, tuple({*setting.used, *cited} - customs))


def _dimension(link: Expression, meanings: Mapping[str, str]) -> str | None:
    """The name of the d by which one norm bounds another."""
    orders = {x.text or "2" for x in walk(link) if x.op is Op.NORM}
    names = (name for name, latex in meanings.items() if latex == "d")
    return next(names, None) if len(orders) > 1 else None


def _shapes(question: Question, setting: Setting) -> dict[str, Shape]:
    shapes = dict(question.shapes)
    if setting.whole:
        shapes |= Shapes([setting.whole, *setting.hypotheses], shapes).of_atoms(setting.whole)
    return shapes


def _for_the_kernel(fact: Fact, hypothesis: Expression) -> Expression:
    if fact.statement.text not in CURVATURES:
        return hypothesis
    call = next(x for x in walk(hypothesis) if x[:2] == fact.statement.args[0][:2])
    return fact.statement.with_args([call])


def _points(conditions: Sequence[Expression]) -> set[Expression]:
    """The arguments of the functions that are said to be convex or concave."""
    names = {x.args[0].text for x in conditions if x.text in CURVATURES}
    return {x.args[0] for x in walk(*conditions) if x.text in names}


def _rising(comparison: Expression) -> Expression:
    if comparison.text not in (">", r"\ge"):
        return comparison
    return compare(comparison.args[1], REVERSED[comparison.text], comparison.args[0])


def _is_implied(condition: Expression, positive: set[Expression]) -> bool:
    """Whether it says only that a product of positive quantities is not 0, or is positive."""
    if condition.op is not Op.COMPARE or condition.args[1] != ZERO:
        return False
    parts = list(walk(condition.args[0], into_atoms=False))
    is_floor = condition.text == ">" and len(parts) == 1
    return not is_floor and all(x in positive or x.op in _KEEPS_SIGN for x in parts)
