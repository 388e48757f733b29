"""The small plans that tactics are put together from."""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache

from kronproof.kernel.axioms import Instance
from kronproof.logic import ONE, ZERO, Term, apply, substitute, subterms, symbols, variable
from kronproof.search.plan import Plan, in_turn
from kronproof.search.state import GoalState
from kronproof.syntax.parse import parse


def cases(condition: Term, cost: int = 0) -> Plan:
    return Plan("cases", (condition,), cost=cost)


def restated(given: Iterable[Term]) -> Plan:
    """Go on with these hypotheses in the place of the present ones."""
    return Plan("restate", (tuple(dict.fromkeys(given)),))


def lemma(instance: Instance) -> Plan:
    return Plan("use_axiom", (instance,))


def renamed(given: Iterable[Term], names: Mapping[Term, Term]) -> Plan:
    """Go on with these hypotheses, and with a variable in the place of each named term."""
    steps = (Plan("generalize", (name, term)) for term, name in names.items())
    return in_turn(restated(given), *steps)


def changed(x: Term, name: Term, forward: Term, backward: Term) -> Plan:
    """Put `name = forward` in the place of x, which is `backward`."""
    solved = Plan("replace", (((name, forward),),))
    return Plan("define", (name, forward), then=Plan("replace", (((x, backward),),), first=solved))


def after(step: Plan, plans: Iterable[Plan]) -> Iterator[Plan]:
    """The plans, each after the step that supplies its fact. A split needs no fact."""
    return (plan if plan.rule == "cases" else in_turn(step, plan) for plan in plans)


@lru_cache(maxsize=4096)
def _pattern(text: str) -> Term:
    return parse(text, declare=True)


def infer(
    show: Term, facts: Iterable[str | Term], *lemmas: tuple[str, ...], **values: Term
) -> Plan:
    """Reduce a relation to facts, written over its larger side L, its smaller R and the values.

    A lemma is its name and the text of its parameters. The last fact is the last subgoal.
    """
    sides = ("R", "L") if show.op in ("<", "<=") else ("L", "R")
    values |= dict(zip(sides, show.args, strict=True))
    patterns = tuple(_pattern(fact) if isinstance(fact, str) else fact for fact in facts)
    instances = tuple(Instance(name, tuple(map(_pattern, texts))) for name, *texts in lemmas)
    pattern = apply(show.op, *map(variable, sides))
    pairs = tuple((name, values[name.name]) for name in symbols(pattern, *patterns))
    return Plan("infer", (pattern, patterns, pairs, instances))


def by_both_signs(state: GoalState, *ops: str) -> Iterator[Plan]:
    """Bound a term and its opposite, if its size is to be small and it has these operators."""
    small = state.show.args[state.show.op[0] == ">"]
    if state.is_inequality and small.op == "Abs" and small.contains(*ops):
        facts = ["R == Abs(a)", f"L {state.relation} a", f"L {state.relation} -a"]
        yield infer(state.show, facts, a=small.args[0])._replace(final=True)
        return
    sizes = (x for x in subterms(state.show) if x.op == "Abs" and x.contains(*ops))
    for size in sizes if state.is_inequality else ():
        rest = substitute(state.margin, {size: ZERO})
        weight = state.normal.tidy(rest - substitute(state.margin, {size: ONE}))
        is_linear = state.normal.vanishes(state.margin - rest + weight * size)
        if is_linear and not weight.contains(*ops) and state.holds(weight >= 0):
            facts = ["L - R == r - c*Abs(a)", *(f"r {state.relation} {x}c*a" for x in ("", "-"))]
            yield infer(state.show, facts, a=size.args[0], c=weight, r=rest)._replace(final=True)
            return


def rearranged(state: GoalState, margin: Term) -> Plan:
    """Compare with 0 another form of the goal's margin."""
    return infer(state.show, ["L - R == f", f"f {state.relation} 0"], f=margin)
