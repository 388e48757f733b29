"""Claims and witnesses as short pieces of LaTeX, between which a line may break."""

from typing import NamedTuple

from kronproof.audit.names import without_premises
from kronproof.terms import Claim, ClaimError, Term, parse, variable
from kronproof.terms.latex import SIGNS, declaration_latex, to_latex


class Typeset(NamedTuple):
    """A conclusion, and its clauses: each a word such as "given", with its formulas."""

    conclusion: list[str]
    clauses: list[tuple[str, list[str]]]


def claim(claim: Claim) -> Typeset:
    claim = without_premises(claim)
    sets: dict[str, list[str]] = {}
    for name, numbers in map(declaration_latex, claim.variables):
        sets.setdefault(numbers, []).append(name)
    clauses = {
        "for": [rf"{', '.join(names)} \in {numbers}" for numbers, names in sets.items()],
        "where": [f"{to_latex(name)} = {to_latex(term)}" for name, term in claim.lets],
        "given": [to_latex(hypothesis) for hypothesis in claim.given],
    }
    return Typeset(_pieces(claim.show), [clause for clause in clauses.items() if clause[1]])


def point(witness: dict[str, str]) -> list[str] | None:
    """Each value as an equation; None if they are not all numbers, as a test's need not be."""
    try:
        return [f"{to_latex(variable(x))} = {to_latex(parse(witness[x]))}" for x in witness]
    except ClaimError:
        return None


def _pieces(term: Term) -> list[str]:
    if term.op in SIGNS:
        return [to_latex(term.args[0]), f"{{}} {SIGNS[term.op]} {to_latex(term.args[1])}"]
    if term.op == "and" and term.size > 20:
        first, *rest = (
            _pieces(part) if part.op in SIGNS else [rf"\left({to_latex(part)}\right)"]
            for part in term.args
        )
        return first + [piece for part in rest for piece in (r"\quad\text{and}\quad", *part)]
    return [to_latex(term)]
