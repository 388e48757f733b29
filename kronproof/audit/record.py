"""What is recorded of one paper: all that a run needs."""

from collections.abc import Mapping
from typing import Any, cast, get_args

from kronproof.audit.deferral import reader
from kronproof.audit.errors import naming, require_choice, unknown
from kronproof.audit.findings import RootCause
from kronproof.audit.names import Names, name_of, read_value
from kronproof.audit.steps import Erratum, Options, Step, Use, as_use, by_name, is_ours
from kronproof.kernel.argument.steps import Kind, Provenance
from kronproof.logic import ClaimError
from kronproof.syntax.scope import Source


class Record:
    """A paper's names, steps, errata and findings. `Paper` has the methods that write them."""

    def __init__(self, name: str, title: str = "", source: str = "") -> None:
        self.name, self.title, self.source = name, title or name, source
        self.names = Names()
        self.steps: dict[str, Step] = {}
        self.errata: dict[str, Erratum] = {}
        self.findings: list[RootCause] = []
        self.places: dict[str, str] = {}  # by the start of a label

    def __getitem__(self, label: str) -> Step:
        if label not in self.steps:
            raise unknown(f"{self.name} has no step", label, self.steps)
        return self.steps[label]

    def add(self, label: str, kind: Kind, source: Source, options: Options, **more: Any) -> Step:
        """Record a step of any kind, with `more` of its fields. Authors use `Paper`'s methods."""
        with naming(f"step {label}"):
            check_options(options)
            if not isinstance(label, str) or not label.strip():
                raise ClaimError('a label is text, such as "96" or "lemma3"')
            if label in self.steps:
                raise ClaimError("the label is used twice")
            fields: dict[str, Any] = dict(options)
            fields |= {key: by_name(fields[key]) for key in fields.keys() & {"vars", "case"}}
            options = cast(Options, dict(fields))
            fields.pop("example", None)
            if "case" in fields:
                fields["case"] = {name_of(x): read_value(y) for x, y in options["case"].items()}
            given, types = fields.pop("given", ()), fields.pop("vars", {})
            if source is not None or kind == "claim":
                fields["read"] = reader(self.names, source, given, types)
            elif given:
                raise ClaimError("given= needs a statement: add states=")
        uses = map(as_use, fields.pop("uses", ()))
        usual = "missing" if kind == "missing" else "ours" if is_ours(label) else "printed"
        fields = {"provenance": usual, "source": source, "uses": tuple(uses)} | fields | more
        self.steps[label] = Step(paper=self, label=label, kind=kind, options=options, **fields)
        return self.steps[label]


def check_options(options: Options) -> None:
    for key in options:
        require_choice("option", key, Options.__annotations__)
    require_choice("provenance", options.get("provenance", "ours"), get_args(Provenance))
    require_choice("expect", options.get("expect", "proved"), ("proved", "tested"))
    for key in ("example", "case"):
        if not isinstance(options.get(key, {}), Mapping):
            raise ClaimError(f"write {key}={{{'quantity' if key == 'example' else 'name'}: value}}")
    for key in ("given", "uses"):
        if not isinstance(options.get(key, ()), list | tuple):
            raise ClaimError(f"{key} takes a list: write {key}=[...]")
    if not all(isinstance(used, Step | Use | str) for used in options.get("uses", ())):
        raise ClaimError("uses takes steps, labels and use(...); name a property by its label")
