"""A computed ledger, as data, as text and as a table in Jupyter."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from kronproof.audit.errors import unknown
from kronproof.derive.notes import Note, figure, markdown_table, text_table, typeset
from kronproof.logic import Term

_HEADS = ("step", "loses", "in all", "bound", "")
_NAMED = 3  # of the stops, in the summary


class Loss(NamedTuple):
    """One row. The `repairs` come first and the `rest` last, and neither is a step.

    Attributes:
        claim: What the step states; or the `hypothesis` of it that is stronger than is needed.
        lost_here: The factor by which the bound improves without this loss.
        lost: The product of the factors down to this row.
        bound: The bound without all of those losses.
    """

    label: str
    kind: Literal["repairs", "step", "hypothesis", "rest"]
    claim: Term | None
    note: str
    lost_here: float
    lost: float = 1
    bound: float = 0

    @property
    def words(self) -> Note:
        if self.claim is None:
            return (self.note,)
        return ("needs less than ", self.claim) if self.kind == "hypothesis" else (self.claim,)


@dataclass(frozen=True, repr=False)
class Losses:
    """The factors between a theorem and the best known bound. `losses["103.s"]` finds a row.

    Attributes:
        values: Those of the theorem's variables, as text.
        theorem: Its bound at those values, with its free constants at their best.
        stops: The steps that the last bound rests on, and whose premises could not be followed.
        proof: The step whose proof the rows follow.
        repair: The theorem's repaired form, if it has one.
    """

    name: str
    values: dict[str, str]
    theorem: float
    rows: list[Loss]
    stops: list[str]
    proof: str
    repair: str | None

    def __iter__(self) -> Iterator[Loss]:
        return iter(self.rows)

    def __getitem__(self, label: str) -> Loss:
        rows = {row.label: row for row in self}
        if label not in rows:
            raise unknown(f"the ledger {self.name} has no row", label, rows)
        return rows[label]

    @property
    def best(self) -> float:
        """The best known bound: the sharpened theorem or what the steps give, if better."""
        return self.rows[-1].bound

    @property
    def ratio(self) -> float:
        """The factor between the theorem and the best known bound: the product of the rows."""
        return self.rows[-1].lost

    @property
    def rest(self) -> float:
        """The part of the ratio that no step accounts for."""
        return self.rows[-1].lost_here

    @property
    def largest(self) -> Loss | None:
        """The step that is most worth improving, if any loses something."""
        steps = (row for row in self if row.claim is not None)
        return max(steps, key=lambda row: row.lost_here, default=None)

    @property
    def title(self) -> str:
        """With the values, but only the names of the matrices."""
        matrices = [name for name, value in self.values.items() if value.startswith("[[")]
        values = ", ".join(f"{x} = {self.values[x]}" for x in self.values if x not in matrices)
        values += f", with {', '.join(matrices)} as set" if matrices else ""
        return f"Ledger of {self.name} at {values}" if values else f"Ledger of {self.name}"

    @property
    def summary(self) -> str:
        """What the rows come to, in a few sentences."""
        sentences = [
            f"The theorem gives {figure(self.theorem)}, and the best known bound is "
            f"{figure(self.best)}: a factor of {figure(self.ratio, 3)}."
        ]
        if row := self.largest:
            sentences.append(f"Step {row.label} loses the most, {figure(row.lost_here, 3)}.")
        if self.repair and self.proof != self.repair:
            sentences.append(
                f"The rows follow the proof of {self.proof}, which holds as the theorem is stated; "
                f"{self.repair} has another ledger."
            )
        if self.stops:
            named = ", ".join(self.stops[:_NAMED])
            more = f" and {len(self.stops) - _NAMED} more" if len(self.stops) > _NAMED else ""
            sentences.append(f"The premises of {named}{more} were not followed.")
        return " ".join(sentences)

    def to_json(self) -> dict[str, Any]:
        return {
            "ledger": self.name,
            "at": self.values,
            "theorem": self.theorem,
            "best": self.best,
            "ratio": self.ratio,
            "rest": self.rest,
            "stops": self.stops,
            "proof": self.proof,
            "rows": [row._asdict() | {"claim": row.claim and str(row.claim)} for row in self],
        }

    def _cells(self) -> Iterator[list[Note]]:
        for row in self:
            figures = (figure(row.lost_here, 3), figure(row.lost, 3), figure(row.bound))
            yield [(row.label,), *((text,) for text in figures), row.words]

    def __repr__(self) -> str:
        return "\n\n".join([self.title, text_table(_HEADS, self._cells()), self.summary])

    def _repr_markdown_(self) -> str:
        table = markdown_table(_HEADS, self._cells())
        return "\n\n".join([f"**{typeset((self.title,))}**", table, typeset((self.summary,))])
