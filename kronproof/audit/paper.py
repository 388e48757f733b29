"""How an audit is written. Writing it builds frozen data and solves nothing."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeVar, Unpack, cast, get_args

from kronproof.audit.chains import Chain, Range, Throughout, limits_of
from kronproof.audit.checks import Check, Property
from kronproof.audit.errors import naming, require_choice
from kronproof.audit.findings import WEIGHTS, RootCause, Weight
from kronproof.audit.names import Arguments, Opaque, name_of, read_value
from kronproof.audit.origins import register
from kronproof.audit.record import Record, check_options
from kronproof.audit.results import Report
from kronproof.audit.run import verify
from kronproof.audit.sections import Section
from kronproof.audit.steps import Erratum, Options, Step, as_use, by_name, use
from kronproof.kernel.argument.steps import Fault
from kronproof.logic import ClaimError
from kronproof.syntax.scope import Source

Function = TypeVar("Function", bound=Callable[..., Any])


class Paper(Record):
    """A paper's steps, each under the paper's own label. `paper["96.f"]` finds one.

    Args:
        name: A short name, as in `kronproof verify NAME`.
        title: The full title.
        source: The authors and where it appeared.
        symbols: SymPy symbols that text may name.
    """

    def __init__(
        self, name: str, *, title: str = "", source: str = "", symbols: Iterable[Any] = ()
    ) -> None:
        super().__init__(name, title, source)
        self.declare(*symbols)

    def declare(self, *symbols: Any, **types: str) -> None:
        """Let text name these SymPy symbols, and variables of these types: `n="integer"`.

        Types may also come as a mapping, in which a key can hold several names: `{"i j": "real"}`.
        """
        for symbol in symbols:
            if isinstance(symbol, Mapping):
                self.declare(**by_name(symbol))
            elif self.names.symbols.get(name_of(symbol)) != symbol:
                self.names.require_new(name_of(symbol))
                self.names.symbols[name_of(symbol)] = symbol
        for name, type in types.items():
            if self.names.types.get(name_of(name)) != type:
                self.names.require_new(name_of(name))
                self.names.types[name_of(name)] = type

    def let(self, name: str, definition: Source) -> Any:
        """Name a term. The name stays a symbol, so that SymPy cannot simplify its domain away."""
        self.names.require_unmet(name_of(name), "paper.let")
        return self.names.define(name, definition)

    def opaque(
        self,
        symbol: Any,
        meaning: str = "",
        *,
        free_of: Iterable[Any] = (),
        type: str = "",
        shape: tuple[Any, ...] = (),
        instance_of: Any = None,
        at: Arguments | None = None,
        **assumptions: bool,
    ) -> Any:
        """A quantity that is known only through the steps that speak of it.

        Args:
            symbol: Its name, or a ready SymPy symbol.
            meaning: What it stands for, in words.
            free_of: The variables that it does not depend on.
            type: Any type of the claim language, such as `"random vector(n)"`.
            shape: The length of each index, for a family of numbers.
            instance_of: Another quantity, if this is that one at other arguments.
            at: Those arguments, such as `{N: 2 * N}`; for a family, `lambda k: {N: k}`.
            assumptions: SymPy's, such as `nonnegative=True`.
        """
        import sympy

        name = name_of(symbol)
        self.names.require_unmet(name, "paper.opaque")
        if type and (shape or assumptions or not isinstance(symbol, str)):
            raise ClaimError(f"{name} has type=, so it takes no shape, assumptions or SymPy symbol")
        if type:
            symbol = name
        elif isinstance(symbol, str) and shape:
            symbol = sympy.IndexedBase(name, shape=shape, **{"real": True} | assumptions)
        elif isinstance(symbol, str):
            symbol = sympy.Symbol(name, **{"real": True} | assumptions)
        original = None if instance_of is None else self.names.quantities.get(name_of(instance_of))
        if (instance_of is not None or at) and not (original and at):
            raise ClaimError(f"{name} needs both instance_of=, an opaque quantity, and at=")
        independent = frozenset(map(name_of, free_of))
        (self.names.types if type else self.names.symbols)[name] = type or symbol
        self.names.quantities[name] = Opaque(name, meaning, independent, original, at or {})
        return symbol

    def section(self, label: str = "", **options: Unpack[Options]) -> Section:
        """Steps that share these options, and whose labels may continue this one."""
        return Section(self, "", {}).section(label, **options)

    def claim(
        self,
        label: str,
        statement: Source,
        *,
        for_all: Range | Sequence[Range] = (),
        **options: Unpack[Options],
    ) -> Step:
        """A step for the kernel. A chain becomes a step for each link, and one for the whole.

        With `for_all=(k, lower, upper)`, or a list of such ranges with the innermost first, the
        step says that the statement holds throughout. Its `uses` prove it at any one place.
        """
        if for_all:
            return self._throughout(label, statement, for_all, options)
        if not isinstance(statement, Chain):
            return self.add(label, "claim", statement, options)
        with naming(f"step {label}"):
            ends = statement.ends
            check_options(options)
        shared: dict[str, Any] = {**options, "headline": "", "note": ""}
        links = []
        for name, relation, own in statement.links:
            joined = {key: [*shared.get(key, ()), *own.get(key, ())] for key in ("given", "uses")}
            merged = cast(Options, shared | own | joined)
            links.append(self.claim(f"{label}.{name}", relation, **merged))
        whole = cast(Options, {**options, "uses": links})
        return self.add(label, "claim", ends, whole, links=tuple(links))

    def definition(
        self, label: str, text: str, *, states: Source = None, **options: Unpack[Options]
    ) -> Step:
        """What the paper defines. What it `states` of an opaque quantity can be used."""
        return self.add(label, "definition", states, options, text=text)

    def cited(
        self, label: str, source: str, *, states: Source = None, **options: Unpack[Options]
    ) -> Step:
        """An outside result, taken on trust. What it `states` can be used."""
        return self.add(label, "cited", states, options, text=source)

    def missing(self, label: str, reason: str, **options: Unpack[Options]) -> Step:
        """A step that is lost from the source text. What rests on it is open."""
        return self.add(label, "missing", None, options, text=reason)

    def property(
        self,
        label: str,
        text: str = "",
        *,
        states: Source = None,
        cases: int = 100,
        **options: Unpack[Options],
    ) -> Callable[[Function], Function]:
        """Make a step of a Hypothesis test. It runs on the same `cases` examples each time.

        What it `states` is read at each case: at the test's arguments, and at the values in a
        mapping that the test returns, or in each one that it yields.
        """

        def as_property(test: Callable[..., Any]) -> Property:
            if states is None:
                return Property(test, cases)
            types = by_name(options.get("vars", {}))
            read = self.names.state(states, options.get("given", ()), types)
            return Property(test, cases, read.claim.without_lets())

        return self._adding(label, text, states, options, as_property)

    def check(
        self, label: str, text: str = "", *, states: Source = None, **options: Unpack[Options]
    ) -> Callable[[Function], Function]:
        """Make a step of a function without arguments, which runs in a worker.

        It may assert, and return its number of cases, a `Finding`, or a verdict of the kernel.
        """
        return self._adding(label, text, states, options, Check)

    def erratum(
        self,
        step: Step | str,
        sentence: str,
        *,
        kind: Fault = "false",
        witness: Mapping[Any, Any] | None = None,
        at_scale: Mapping[Any, Any] | None = None,
        repair: Source = None,
        **changes: Unpack[Options],
    ) -> Step | None:
        """Record a fault, and return its repair if one is given.

        Args:
            step: The step as printed.
            sentence: What is wrong.
            kind: The step is `false`, does not follow (`gap`), has a `typo`, or is `loose`.
            witness: Values that break it; any that are left out are searched for.
            at_scale: A second witness, at the paper's own scale.
            repair: The repaired statement.
            changes: Repaired options, such as `given=` and `uses=`. See `Paper.repair`.
        """
        step = self._own(step)
        with naming(f"step {step.label}"):
            require_choice("kind", kind, get_args(Fault))
            points = [by_name(point) for point in (witness, at_scale) if point is not None]
            if step.label in self.errata:
                raise ClaimError("it has an erratum already")
            if (points or kind in ("false", "gap")) and step.kind not in ("claim", "check"):
                raise ClaimError(
                    f"a {step.kind} step gives no evidence of a fault: make it a claim"
                )
            if points and (kind == "loose" or type(step.check) is Check):
                raise ClaimError("a loose step and a check take no witness")
            read = (lambda value: value) if step.check else read_value
            witnesses = tuple({name_of(x): read(y) for x, y in point.items()} for point in points)
        self.errata[step.label] = Erratum(sentence, kind, witnesses)
        return self.repair(step, repair, **changes) if repair is not None or changes else None

    def place(self, where: str, *labels: str | int) -> None:
        """Say on which page, or in which section, the paper prints these steps.

        A label such as 12 covers those that continue it, such as `12.a`, unless they are ours.
        """
        self.places |= dict.fromkeys(map(str, labels), where)

    def finding(self, weight: Weight, steps: Sequence[Step | str], sentence: str = "") -> None:
        """Group the errata that have one root cause, and weigh it. Record the errata first.

        Args:
            weight: A `statement` must change, an `argument` needs a new proof, a local correction
                mends a `slip`, and a `remark` is no error.
            steps: Where it shows. Only a remark can do without an erratum among them.
            sentence: The cause. By default, the sentence of the first erratum.
        """
        if not isinstance(steps, list | tuple) or not steps:
            raise ClaimError('a finding takes a list of steps: write finding("slip", ["12"])')
        labels = tuple(dict.fromkeys(self._own(step).label for step in steps))
        with naming(f"the finding at {labels[0]}"):
            require_choice("weight", weight, WEIGHTS)
            errata = [self.errata[label] for label in labels if label in self.errata]
            if not errata and weight != "remark":
                raise ClaimError("none of its steps has an erratum: record one first")
            if not errata and not sentence:
                raise ClaimError("it needs a sentence")
            grouped = {label for other in self.findings for label in other.labels}
            if twice := [label for label in labels if label in grouped and label in self.errata]:
                raise ClaimError(f"the erratum at {twice[0]} is in another finding already")
        self.findings.append(RootCause(weight, sentence or errata[0].sentence, labels))

    def repair(
        self, step: Step | str, statement: Source = None, **changes: Unpack[Options]
    ) -> Step:
        """The step `LABEL.repaired`. It keeps the statement, `given` and `uses` that it is not
        given anew, and whatever rested on the step is checked again on top of it."""
        return self._vary(step, "repaired", statement, changes)

    def sharpen(
        self, step: Step | str, statement: Source = None, **changes: Unpack[Options]
    ) -> Step:
        """The step `LABEL.sharpened`, a stronger form. It inherits as a repair does."""
        return self._vary(step, "sharpened", statement, changes)

    def verify(
        self,
        only: Iterable[str] = (),
        *,
        timeout: float | None = None,
        jobs: int | None = None,
        fresh: bool = False,
    ) -> Report:
        """Check every step, or `only` those under some labels and what they rest on.

        A `fresh` run neither reads nor writes the cache of proofs.
        """
        (report,) = verify([self], only=only, timeout=timeout, jobs=jobs, fresh=fresh)
        return report

    def _own(self, step: Step | str) -> Step:
        if isinstance(step, Step) and step.paper is not self:
            raise ClaimError(f"step {step.label} belongs to {step.paper.name}: record it there")
        return self[step] if isinstance(step, str) else step

    def _throughout(self, label: str, statement: Source, ranges: Any, options: Options) -> Step:
        """Prove the statement at one place, as `LABEL.each`, and then over one range at a time."""
        with naming(f"step {label}"):
            check_options(options)
            ranges = ranges if isinstance(ranges[0], list | tuple) else [ranges]
            if any(len(each) != 3 for each in ranges):
                raise ClaimError("write for_all=(k, lower, upper), or a list of such ranges")

        def within(ranges: Sequence[Range]) -> Options:
            limits = (limit for each in reversed(ranges) for limit in limits_of(each))
            return {**options, "given": [*limits, *options.get("given", ())], "headline": ""}

        uses = [*map(as_use, options.get("uses", ()))]
        is_instance = len(uses) == 1 and not uses[0].for_all and not isinstance(statement, Chain)
        if not is_instance:
            uses = [use(self.claim(f"{label}.each", statement, **within(ranges)))]
        statement = statement.ends if isinstance(statement, Chain) else statement
        for position, limits in enumerate(ranges, 1):
            outer, statement = ranges[position:], Throughout(statement, limits)
            name = f"{label}.each.{name_of(outer[0][0])}" if outer else label
            own: Options = {"uses": [replace(uses[0], for_all=tuple(limits))]}
            step = self.claim(name, statement, **(within(outer) if outer else options) | own)
            uses = [use(step)]
        return step

    def _vary(self, step: Step | str, suffix: str, statement: Source, changes: Options) -> Step:
        step = self._own(step)
        inherited = ["given", "vars", "example", "case"]
        if not (isinstance(statement, Chain) and step.links):  # else the new links replace the old
            inherited.append("uses")
        kept = {key: value for key, value in step.options.items() if key in inherited}
        statement = step.source if statement is None else statement
        if statement is None:
            raise ClaimError(f"step {step.label} has no statement to keep: give one")
        return self.claim(f"{step.label}.{suffix}", statement, **cast(Options, kept) | changes)

    def _adding(
        self, label: str, text: str, states: Source, options: Options, wrap: Callable[..., Check]
    ) -> Callable[[Function], Function]:
        def decorate(function: Function) -> Function:
            with naming(f"step {label}"):
                check = wrap(function)
            words = " ".join((text or function.__doc__ or function.__name__).split())
            defaults: Options = {"expect": "tested"}
            self.add(label, "check", states, defaults | options, text=words, check=check)
            register(check, self.name, label)
            return function

        return decorate
