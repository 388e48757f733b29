"""What an author records: steps, their uses of each other, and errata."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate
from typing import TYPE_CHECKING, Any, Literal, TypedDict

from kronproof.audit.errors import naming
from kronproof.audit.names import with_members
from kronproof.kernel.argument.steps import Fault, Kind, Provenance
from kronproof.logic import ClaimError, Point
from kronproof.syntax.scope import Source

if TYPE_CHECKING:
    from kronproof.audit.checks import Check
    from kronproof.audit.names import Statement
    from kronproof.audit.record import Record


class Options(TypedDict, total=False):
    """The keyword options of every kind of step."""

    given: Sequence[Source]  # the hypotheses, each guarded by those before it
    uses: Sequence[Step | Use | str]  # the steps that it rests on
    vars: Mapping[str, str]  # types of names in text that the paper has not declared
    example: Mapping[Any, Any]  # values of opaque quantities that meet the definitions
    case: Mapping[Any, Any]  # values that meet the hypotheses, where the search finds none
    note: str  # words for the reader
    headline: str  # marks a main result, and names it: "Theorem 1"
    provenance: Provenance
    expect: Literal["proved", "tested"]  # falling short of it is reported
    seconds: float  # its own time limit


@dataclass(frozen=True, eq=False, kw_only=True)
class Step:
    """One thing that a paper says. `step["f"]` is the link f of a chain."""

    paper: Record = field(repr=False)
    label: str
    kind: Kind
    text: str = ""  # the step in words, the source of a citation, or why it is missing
    read: Callable[[], Statement] | None = field(default=None, repr=False)
    check: Check | None = field(default=None, repr=False)
    uses: tuple[Use, ...] = field(default=(), repr=False)
    links: tuple[Step, ...] = field(default=(), repr=False)
    note: str = ""
    headline: str = ""
    provenance: Provenance = "printed"
    expect: Literal["proved", "tested"] = "proved"
    seconds: float | None = None
    case: Point | None = field(default=None, repr=False)
    # As the author wrote them, for a repair to inherit.
    source: Source = field(default=None, repr=False)
    options: Options = field(repr=False)

    @cached_property
    def statement(self) -> Statement | None:
        """What it says, if it says anything that the kernel can read."""
        with naming(f"step {self.label}"):
            return self.read() if self.read else None

    @property
    def place(self) -> str | None:
        """The page or the section of the paper that has it, if the audit says."""
        starts = accumulate(self.label.split("."), "{}.{}".format)
        places = [self.paper.places[start] for start in starts if start in self.paper.places]
        return places[-1] if places and self.provenance != "ours" else None

    def __getitem__(self, name: str | int) -> Step:
        links = {link.label.removeprefix(f"{self.label}."): link for link in self.links}
        if str(name) not in links:
            known = ", ".join(links) or "none"
            raise ClaimError(f"step {self.label} has no link {name}; its links are: {known}")
        return links[str(name)]


@dataclass(frozen=True, eq=False)
class Use:
    """One instance of a step, as a premise of another. See `use`."""

    step: Step | str
    at: Mapping[Any, Any] = field(default_factory=dict)
    for_all: tuple[Any, Source, Source] | None = None
    logical: bool = True
    for_any: tuple[Any, ...] = ()


def use(
    step: Step | str,
    at: Mapping[Any, Any] = {},
    *,
    for_all: tuple[Any, Source, Source] | None = None,
    for_any: Sequence[Any] = (),
    logical: bool = True,
    **values: Any,
) -> Use:
    """An instance of a step, for `uses=`. It enters as "its hypotheses imply its conclusion".

    Args:
        step: The step or its label.
        at: What stands for its variables; any other stays itself. A family takes another family,
            or a function of the indices such as `lambda k: m[k] * p[k]`. In text, write
            `{"a[k]": "m[k]*p[k]"}`.
        for_all: `(k, lower, upper)`, for one instance at each integer k of the range.
        for_any: A list of variables, for one instance at each of their values: a `ForAll`.
        logical: If false, the step counts towards standing but is no premise.
        values: More of `at`, as in `use("12", x="2*y")`.
    """
    if for_all is not None and len(for_all) != 3:
        raise ClaimError("write for_all=(k, lower, upper)")
    if not isinstance(for_any, list | tuple):
        raise ClaimError('for_any takes a list of variables: write for_any=["x"]')
    return Use(step, with_members({**at, **values}), for_all, logical, tuple(for_any))


def as_use(used: Step | Use | str) -> Use:
    return used if isinstance(used, Use) else Use(used)


@dataclass(frozen=True)
class Erratum:
    """A recorded fault. Each run must reproduce it, at each of its witnesses."""

    sentence: str
    kind: Fault
    witnesses: tuple[Mapping[str, Any], ...]


def by_name(values: Mapping[Any, Any]) -> dict[Any, Any]:
    """One entry for each name, where a key such as "A B" gives several names one value."""
    return {
        name: value
        for key, value in values.items()
        for name in (key.split() if isinstance(key, str) and "[" not in key else [key])
    }


def is_ours(label: str) -> bool:
    """Whether the label marks a step as a repair or a sharpening, or as part of one."""
    return not {"repaired", "sharpened"}.isdisjoint(label.split(".")[1:])
