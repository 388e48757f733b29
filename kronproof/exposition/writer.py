"""From a checked certificate to a written proof."""

from collections.abc import Iterator, Mapping

import numpy as np

from kronproof.exposition import tellings  # noqa: F401
from kronproof.exposition.confirming import until
from kronproof.exposition.document import (
    Chain,
    Link,
    Paragraph,
    Words,
    WrittenProof,
    about_this,
    formulas,
    reasons,
    say,
    with_letters_in_order,
)
from kronproof.exposition.facts import Context
from kronproof.exposition.names import with_names
from kronproof.exposition.narration import Narrator, headed, in_words
from kronproof.exposition.premises import after_checks, with_premises_checked
from kronproof.exposition.routes import plainer_route, rules_in
from kronproof.exposition.shortening import shortened
from kronproof.exposition.steps import unfolded
from kronproof.exposition.tidying import Tidier
from kronproof.kernel import Certificate, Checker, Goal
from kronproof.kernel.verdict import goals
from kronproof.logic import Claim, conjuncts
from kronproof.search.deadline import Deadline

_ROUTE_SHARE = 0.3  # of the time, for seeking another proof
_LAST_SHARE = 2  # for confirming the lines of an argument that is under way
_ANALYSIS = ("monotone", "concave", "stationary", "induction", "taylor")


def write_proof(
    claim: Claim, certificate: Certificate, labels: Mapping[int, str] = {}, *, seconds: float = 10
) -> WrittenProof:
    """The proof that a checked certificate holds, shortened and put in words.

    Args:
        claim: What it proves.
        certificate: Its proofs.
        labels: How to cite each premise, by its position.
        seconds: After these, the remaining steps are told as they are, without shortening.
    """
    *domain, main = goals(claim)
    proofs, deadline = certificate.proofs, Deadline(seconds, 1)
    # That a term is defined is routine, unless its proof is a piece of analysis.
    hard = [goal for goal in domain if not set(_ANALYSIS).isdisjoint(rules_in(proofs[goal]))]
    with Checker(certificate.signs):
        first, *others = (unfolded(goal, proofs[goal]) for goal in (main, *hard))
    with np.errstate(all="ignore"), Checker(), until(Deadline(seconds, _LAST_SHARE)):
        if route := plainer_route(main, proofs[main], Deadline(seconds, _ROUTE_SHARE)):
            first = unfolded(main, route)
        narrator, context = Narrator(deadline), _context(claim.without_lets(), main, labels)
        argument = shortened(first, deadline)
        checks, checked = with_premises_checked(argument.needs, context, deadline)
        told = in_words(narrator.told(argument, checked), context.short(main.show))
        proof = after_checks(checks, told)
        for step in others:
            heading = say("For the terms to be defined, we need {}.", context.short(step.goal.show))
            told = narrator.told(shortened(step, deadline), context)
            proof.append(headed(heading, about_this(told, "this condition")))
    if _has_subgradients(tuple(proof), claim):
        proof.insert(0, Paragraph(("A gradient of a convex function stands for a subgradient.",)))
    named = with_names(with_letters_in_order(tuple(_with_openings(proof))), claim)
    return _without_idle_lines(named)


def _has_subgradients(proof: WrittenProof, claim: Claim) -> bool:
    is_smooth = any(x.contains("grad", "differentiable", "smooth") for x in claim.conditions)
    return not is_smooth and any(formula.contains("grad") for formula in formulas(proof))


def _without_idle_lines(proof: WrittenProof) -> WrittenProof:
    """Names and tidying may leave a line that only repeats the one before."""

    def kept(chain: Chain) -> Chain:
        links, left, unsaid = list[Link](), chain.left, Words()
        for link in chain.links:
            if (link.relation, link.right) == ("==", left):
                unsaid = reasons(unsaid, link.reason)
            else:
                links.append(link._replace(reason=reasons(link.reason, unsaid)))
                left, unsaid = link.right, ()
        if links and unsaid:
            links[-1] = links[-1]._replace(reason=reasons(links[-1].reason, unsaid))
        return chain._replace(links=tuple(links) or chain.links)

    return tuple(
        Paragraph(words, chain and kept(chain), _without_idle_lines(body))
        for words, chain, body in proof
    )


def _context(claim: Claim, goal: Goal, labels: Mapping[int, str]) -> Context:
    sources = {
        fact: ((label,),)
        for position, label in labels.items()
        for fact in conjuncts([claim.premises[position]])
        if fact not in claim.given
    }
    return Context(goal.given, sources, Tidier(claim.given, claim.show, claim.premises))


def _with_openings(proof: list[Paragraph] | WrittenProof) -> Iterator[Paragraph]:
    """Each chain with words before it."""
    for position, (words, chain, body) in enumerate(proof):
        opening = words or ("Hence" if position else "We have",)
        yield Paragraph(opening, chain, tuple(_with_openings(body)))
