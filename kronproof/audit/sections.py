"""Steps that share their types, their hypotheses, a case, or the start of their labels."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Unpack, cast

from kronproof.audit.chains import Chain, Range
from kronproof.audit.errors import naming
from kronproof.audit.record import check_options
from kronproof.audit.steps import Options, Step, as_use, by_name
from kronproof.logic import ClaimError
from kronproof.syntax.scope import Source

if TYPE_CHECKING:
    from kronproof.audit.paper import Paper


@dataclass(frozen=True, eq=False, repr=False)
class Section:
    """Records steps of a paper with options in common. `Paper.section` makes one.

    A step's `given` and `uses` follow the section's, its `vars`, `case` and `example` add to the
    section's, and its other options replace them. A label that starts with a dot continues the
    section's `label`, in `uses=` too.
    """

    paper: Paper
    label: str
    options: Options

    def section(self, label: str = "", **options: Unpack[Options]) -> Section:
        """A part of this section, with more options. By default it has the same label."""
        label = self._whole(label) or self.label
        with naming(f"section {label}".strip()):
            return Section(self.paper, label, replace(self, label=label)._with(options))

    def claim(
        self,
        label: str,
        statement: Source,
        *,
        for_all: Range | Sequence[Range] = (),
        **options: Unpack[Options],
    ) -> Step:
        """As `Paper.claim`."""
        label = self._whole(label)
        with naming(f"step {label}"):
            options = self._with(options)
            if isinstance(statement, Chain):
                links = (x._replace(options=self._resolved(x.options)) for x in statement.links)
                statement = replace(statement, links=tuple(links))
        return self.paper.claim(label, statement, for_all=for_all, **options)

    def definition(
        self, label: str, text: str, *, states: Source = None, **options: Unpack[Options]
    ) -> Step:
        """As `Paper.definition`."""
        return self.paper.definition(self._whole(label), text, states=states, **self._with(options))

    def cited(
        self, label: str, source: str, *, states: Source = None, **options: Unpack[Options]
    ) -> Step:
        """As `Paper.cited`."""
        return self.paper.cited(self._whole(label), source, states=states, **self._with(options))

    def _whole(self, label: str) -> str:
        if not isinstance(label, str) or not label.startswith("."):
            return label
        if not self.label:
            raise ClaimError(f'{label} continues a label: write paper.section("lemma3", ...)')
        return self.label + label

    def _resolved(self, options: Mapping[str, Any]) -> dict[str, Any]:
        """The options, with whole labels in their uses."""
        check_options(cast(Options, options))
        uses = [*map(as_use, options.get("uses", ()))]
        uses = [replace(x, step=self._whole(x.step)) if type(x.step) is str else x for x in uses]
        return {**options, "uses": uses} if uses else dict(options)

    def _with(self, options: Options) -> Options:
        shared: Mapping[str, Any] = self.options
        own = self._resolved(options)
        for key in own.keys() & {"vars", "case", "example"}:
            own[key] = shared.get(key, {}) | by_name(own[key])
        for key in own.keys() & {"given", "uses"}:
            own[key] = [*shared.get(key, ()), *own[key]]
        return cast(Options, {**shared, **own})
