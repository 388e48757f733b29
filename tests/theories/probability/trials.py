"""A theorem on random variables, held against small spaces with and without each condition.

Most random spaces say nothing, so `seeds.json` lists those that come closest to breaking a
theorem, and those that break it without a condition. They are tried first.
After a change, `python -m tests.theories.probability.trials` brings it up to date.
"""

import json
from itertools import chain, islice
from pathlib import Path
from random import Random

import numpy as np

from kronproof.kernel.axioms import AXIOMS, axiom
from kronproof.kernel.records import domain
from kronproof.logic import subterms
from tests.theories.probability.counterexamples import counterexamples
from tests.theories.probability.models import random_space

THEOREMS = [x for x in map(axiom, AXIOMS.table) if x.show.contains("across")]
SEEDS = Path(__file__).with_name("seeds.json")
ATTEMPTS = 3000
ENOUGH = 8  # spaces on which a theorem's conditions hold
PARTIAL = ("log", "sqrt", "div", "Mean", "MatrixMean", "ConditionalMean", "Var", "KL", "lp_norm")


def holds(space, condition):
    return bool(np.all(space.of(condition)))


def is_defined(space, term):
    """Whether those of its parts are that have no bound index."""
    parts = (x for x in subterms(term, under_binders=True) if x.op in PARTIAL)
    names = {x.name for x in term.free} | {"_outcome"}
    closed = (x for x in parts if {name.name for name in x.free} <= names)
    return all(holds(space, need) for part in closed for need in domain(part))


def spaces_for(general, seeds):
    """Each seed with its space, and up to two of the conditions that fail there."""
    given = sorted(general.given, key=lambda x: (x.contains("independent"), x.contains("across")))
    drawn = (
        (seed, random_space(Random(f"{general.id} {seed}"), general.variables, given, general.show))
        for seed in seeds
    )
    for seed, space in chain(((None, x) for x in counterexamples(general)), drawn):
        yield seed, space, [*islice((x for x in given if not holds(space, x)), 2)]


def trial(general, seeds=(), enough=ENOUGH):
    """The seeds that told most. Fails if the theorem does, or if a condition is idle."""
    gaps, idle, against = {}, set(general.given), []
    others = (x for x in range(ATTEMPTS) if x not in seeds)
    for seed, space, failed in spaces_for(general, chain(seeds, others)):
        if not failed:
            assert holds(space, general.show), f"it fails at {space.values}"
            gaps[seed] = _gap(space, general.show) if is_defined(space, general.show) else 2
        elif len(failed) == 1 and failed[0] in idle and not is_true(space, general.show):
            idle.remove(failed[0])
            against.append(seed)
        if len(gaps.keys() - {None}) >= enough and not idle:
            break
    closest = sorted(gaps.keys() - {None}, key=gaps.get)[:ENOUGH]
    assert len(closest) == ENOUGH and not idle, (
        f"it held {len(gaps)} times, and never needed {idle}"
    )
    return [seed for seed in (*closest, *against) if seed is not None]


def is_true(space, condition):
    return is_defined(space, condition) and holds(space, condition)


def _gap(space, conclusion):
    """How far apart the sides of its last relation are. Sides that vanish tell nothing."""
    relation = conclusion.args[-1] if conclusion.op in ("and", "or") else conclusion
    if relation.op == "subgaussian":
        left, right = space.Var(relation.args[0]), space.of(relation.args[1])
    elif relation.op in ("<", "<=", "==", ">="):
        left, right = map(space.of, relation.args)
    else:
        return 0
    return abs(left - right) / (abs(left) + abs(right)) if abs(left * right) > 1e-6 else 1


if __name__ == "__main__":
    known = json.loads(SEEDS.read_text(encoding="utf-8"))
    with np.errstate(all="ignore"):
        lines = [f'"{x.id}": {trial(x, known.get(x.id, ()), 5 * ENOUGH)}' for x in THEOREMS]
    SEEDS.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")
