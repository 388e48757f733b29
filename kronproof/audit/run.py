"""Checking papers and single claims, in workers."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple

from kronproof.audit.arguments import NameList, listed, types_of
from kronproof.audit.chains import Composite, assembled
from kronproof.audit.checks import Finding, Outcome
from kronproof.audit.doubts import Found, Refute, Satisfy, doubts_of
from kronproof.audit.errors import require_timeout
from kronproof.audit.jobs import Decide, Doubt
from kronproof.audit.names import Asymptotic, Statement, sympy_symbols
from kronproof.audit.plan import Node, Plan
from kronproof.audit.record import Record
from kronproof.audit.results import Report, Result
from kronproof.audit.steps import Erratum, Step
from kronproof.audit.transport import Witnesses, check_task
from kronproof.kernel.argument.standing import UNCHECKED, Standing
from kronproof.logic import Claim, ClaimError
from kronproof.runtime import pool
from kronproof.syntax.scope import Scope, Source
from kronproof.syntax.tex.standalone import from_latex

CLAIM_SECONDS = 10.0
CHECK_SECONDS = 60.0
TESTING_SECONDS = 2.0  # of search, for a claim that is not expected to be proved
SEARCH_SHARE = 0.85  # of the hard limit, so that the search can still say what it tried


def prove(
    statement: Source,
    *,
    given: Sequence[Source] = (),
    integer: NameList = (),
    vars: Mapping[str, str] = {},
    let: Mapping[Any, Source] = {},
    timeout: float | None = None,
) -> Result:
    """Decide one claim: for all values that meet the hypotheses, it is defined and true.

    Args:
        statement: Text, LaTeX, SymPy or a chain.
        given: The hypotheses, each guarded by those before it.
        integer: The names in text that are integers. Any other name is real.
        vars: Other types, as in a claim file: `{"m": "real[1..K]"}`.
        let: Names for terms.
        timeout: The hard limit, in seconds of wall time. The default is 10 s of processor time.
    """
    pool.warm()
    given = listed(given)
    if not isinstance(statement, Claim):
        (statement, *given), types = from_latex([statement, *given], types_of(integer, vars))
        parts = statement.parts if isinstance(statement, Composite) else [statement]
        known = sympy_symbols([*given, *parts, *let.values()])
        scope = Scope(lets=let, vars=types, known=known.values())
        claim = scope.claim(assembled(statement, scope), given=given)
        origins = {declaration.name: declaration for declaration in claim.variables}
        if unused := sorted(types.keys() - claim.names):
            raise ClaimError(f"{unused[0]} is given a type, but the claim has no such variable")
        growth = statement.growth(claim, scope, {}) if isinstance(statement, Asymptotic) else None
        statement = Statement(claim, origins, {}, growth)
    elif given or integer or vars or let:
        raise ClaimError("a ready Claim takes no given, integer, vars or let")
    record = Record("claim")
    record.add("claim", "claim", statement, {})
    return verify([record], timeout=timeout, jobs=1, fresh=True)[0]["claim"]


def verify(
    papers: Sequence[Record],
    *,
    only: Iterable[str] = (),
    timeout: float | None = None,
    jobs: int | None = None,
    megabytes: int = pool.MEGABYTES,
    fresh: bool = False,
    progress: Callable[[int, int], object] = lambda done, total: None,
) -> list[Report]:
    """Check the papers in one parallel run.

    A `timeout` is wall time. It replaces every step's own limit, which is processor time.
    A `fresh` run neither reads nor writes the cache of proofs.
    """
    if timeout is not None:
        require_timeout(timeout)
    only = [only] if isinstance(only, str) else list(only)
    agenda = _Agenda(papers, only, _Options(timeout, megabytes, fresh))
    questions: dict[Hashable, int] = {}

    def tasks() -> Iterator[pool.Task]:
        for question, task in agenda:
            if question not in questions:
                questions[question] = len(questions)
                yield task
        progress(0, len(questions))

    found: dict[int, pool.Answer] = {}
    for position, answer in pool.run_all(tasks(), jobs=jobs):
        found[position] = answer
        progress(len(found), len(questions))
    answers = {question: found[position] for question, position in questions.items()}
    return [_report(plan, agenda.doubts, answers) for plan in agenda.plans]


@dataclass
class _Agenda:
    """The questions of a run, each with its task. Equal questions share one answer."""

    papers: Sequence[Record]
    only: list[str]
    options: _Options

    @cached_property
    def plans(self) -> list[Plan]:
        return [Plan(paper, self.only) for paper in self.papers]

    @cached_property
    def doubts(self) -> dict[Node, list[Refute | Satisfy]]:
        doubts: dict[Node, list[Refute | Satisfy]] = {}
        for plan in self.plans:
            labelled = {node.label: node for node in plan.nodes}
            doubts |= {node: doubts_of(node, labelled) for node in plan.nodes}
        return doubts

    def __iter__(self) -> Iterator[tuple[Hashable, pool.Task]]:
        # A worker must run the audit again for its checks, and can while the plans are made.
        for paper in () if self.only else self.papers:
            for step in islice((x for x in paper.steps.values() if x.check), 1):
                witnesses = _witnesses(paper.errata.get(step.label))
                yield _asking(step, step.check, witnesses), self.options.check(step, witnesses)
        nodes = (node for node in self.doubts if node.step.kind not in UNCHECKED)
        # The slow kinds go first, so that no core is left with one of them at the end.
        for node in sorted(nodes, key=lambda x: (not x.step.check, x.step.expect == "proved")):
            yield _question(node), self.options.task(node)
        for node, doubts in self.doubts.items():
            yield from ((x.question, self.options.doubt_task(x, node)) for x in doubts)


def _question(node: Node) -> Hashable:
    subject = node.step.check or (node.claim, _growth(node))
    return _asking(node.step, subject, _witnesses(node.erratum))


def _asking(step: Step, subject: Hashable, witnesses: Witnesses) -> Hashable:
    return subject, repr(witnesses), step.expect, step.seconds


def _witnesses(erratum: Erratum | None) -> tuple[Mapping[str, Any], ...]:
    return erratum.witnesses if erratum else ()


def _growth(node: Node) -> tuple[Claim, ...] | None:
    return node.step.statement.growth if node.step.statement else None


class _Options(NamedTuple):
    """What the user has chosen for every task of a run."""

    timeout: float | None
    megabytes: int
    fresh: bool

    def check(self, step: Step, witnesses: Witnesses) -> pool.Task:
        assert step.check
        limit = pool.Limit.of(self.timeout, step.seconds or CHECK_SECONDS)
        return check_task(step.check, witnesses, limit, self.megabytes)

    def task(self, node: Node) -> pool.Task:
        step, witnesses = node.step, _witnesses(node.erratum)
        if step.check:
            return self.check(step, witnesses)
        assert node.claim
        limit = pool.Limit.of(self.timeout, step.seconds or CLAIM_SECONDS)
        search = limit.seconds * SEARCH_SHARE
        if step.expect == "tested" and not step.seconds:
            search = min(search, TESTING_SECONDS)
        job = Decide(node.claim, search, witnesses, _growth(node), self.fresh, step.case)
        return pool.Task(job, limit, self.megabytes)

    def doubt_task(self, doubt: Refute | Satisfy, node: Node) -> pool.Task:
        limit = pool.Limit.of(self.timeout, node.step.seconds or CLAIM_SECONDS)
        job = Doubt(doubt, limit.seconds * SEARCH_SHARE, self.fresh)
        return pool.Task(job, limit, self.megabytes)


def _outcome(answer: pool.Answer) -> Outcome:
    if answer.failure:
        return {"verdict": "undecided", "detail": answer.failure, "out_of_time": answer.out_of_time}
    return answer.value


def _report(
    plan: Plan,
    doubts: Mapping[Node, list[Refute | Satisfy]],
    answers: Mapping[Hashable, pool.Answer],
) -> Report:
    results: dict[Node, Result] = {}
    for node in plan.nodes:
        outcome: Outcome = {"verdict": node.step.kind, "detail": node.step.text}
        seconds = 0.0
        if node.step.kind not in UNCHECKED:
            answer = answers[_question(node)]
            outcome, seconds = _outcome(answer), answer.seconds
        if _proves_another_claim(node, outcome):
            detail = f"A related claim is proved. {outcome['detail']}"
            outcome = Finding("tested", detail, cases=1).to_json()
        objection, satisfiable = None, []
        for doubt in doubts[node]:
            answer = answers[doubt.question]
            found: Found = answer.value or Found()
            objection, seconds = objection or found.objection, seconds + answer.seconds
            if isinstance(doubt, Satisfy) and doubt.is_required:
                definitions, quantities = doubt.system.key
                record = {"definitions": definitions, "quantities": quantities, "examples": None}
                satisfiable.append(record | (found.examples or {}))
        uses = tuple(results[used] for used in node.uses)
        weighed = Standing(
            node.deduction,
            outcome["verdict"],
            tuple(used.weighed for used in uses),
            is_objected=objection is not None,
            is_satisfiable=all(record["examples"] is not None for record in satisfiable),
        )
        results[node] = Result(node, outcome, seconds, uses, weighed, objection, tuple(satisfiable))
    position = {step: n for n, step in enumerate(plan.paper.steps.values())}
    ordered = sorted(results, key=lambda node: position.get(node.step, len(position)))
    repairs = {node.label: repair.label for node in ordered if (repair := plan.repair_of(node))}
    return Report(plan.paper, {node.label: results[node] for node in ordered}, repairs)


def _proves_another_claim(node: Node, outcome: Outcome) -> bool:
    """Whether a check returned a proof, but not of what its step states."""
    is_proof = bool(node.step.check) and outcome["verdict"] == "proved"
    return is_proof and not node.deduction.is_proved_by(outcome["claim"])
