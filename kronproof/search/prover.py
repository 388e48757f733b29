"""Search for a proof: depth first, with an allowance that each speculative step draws on.

All limits but the deadline count steps, so that the load of the machine changes no result.
"""

from collections.abc import Callable, Iterator, Sequence
from copy import copy
from itertools import tee

from kronproof.kernel import Goal, Proof, Rejected
from kronproof.search.matrices.tactics import MATRIX_TACTICS
from kronproof.search.plan import Plan, Tactic, expand
from kronproof.search.scene import Scene
from kronproof.terms import has_matrices

MAX_DEPTH = 70


class Prover:
    """Proves goals with these tactics, each given with its cost, and remembers what it tried."""

    def __init__(
        self, tactics: Sequence[tuple[int, Tactic]], check_time: Callable[[], None]
    ) -> None:
        self.tactics = tactics
        self.check_time = check_time
        self.proofs: dict[Goal, Proof] = {}
        self.allowed: dict[Goal, int] = {}  # the most that a goal has been tried with
        self.scenes: dict[Goal, Scene] = {}
        self.plans: dict[tuple[Goal, Tactic], Iterator[Plan]] = {}
        self.stuck: dict[Goal, Goal] = {}  # the first subgoal of each goal that was not proved
        self.was_cut_short = False  # whether more allowance would try more

    def prove(self, goal: Goal, allowance: int, depth: int = 0) -> Proof | None:
        if goal in self.proofs or self.allowed.get(goal, -1) >= allowance or depth > MAX_DEPTH:
            return self.proofs.get(goal)
        self.allowed[goal] = allowance
        for cost, tactic in MATRIX_TACTICS if any(map(has_matrices, goal.terms)) else self.tactics:
            if cost > allowance:
                self.was_cut_short = True
                continue
            for plan in self._plans(goal, tactic):
                if proof := self._follow(goal, plan, allowance - cost, depth):
                    return self.proofs.setdefault(goal, proof)
                if plan.final and expand(goal, plan.rule, plan.parameters) is not None:
                    return None
        return None

    def stuck_at(self, goal: Goal) -> Goal:
        """Where the first line of attack on the goal ended."""
        seen = set()
        while goal in self.stuck and goal not in seen and self.stuck[goal] not in self.proofs:
            seen.add(goal)
            goal = self.stuck[goal]
        return goal

    def _plans(self, goal: Goal, tactic: Tactic) -> Iterator[Plan]:
        """The tactic's plans, each worked out once and only when it is reached."""
        if (goal, tactic) not in self.plans:
            if goal not in self.scenes:
                self.scenes[goal] = Scene(goal)
            self.plans[goal, tactic] = tee(self._proposed(self.scenes[goal], tactic), 1)[0]
        return copy(self.plans[goal, tactic])

    def _proposed(self, scene: Scene, tactic: Tactic) -> Iterator[Plan]:
        self.check_time()
        try:
            yield from tactic(scene)
        except Rejected:
            return

    def _follow(self, goal: Goal, plan: Plan, allowance: int, depth: int) -> Proof | None:
        allowance -= plan.cost
        if allowance < 0:
            self.was_cut_short = True
            return None
        self.check_time()
        if (parts := expand(goal, plan.rule, plan.parameters)) is None:
            return None
        proofs = []
        for part in parts:
            then = plan.then if part is parts[-1] else plan.first if part is parts[0] else None
            if then is None or part in self.proofs:
                proof = self.prove(part, allowance, depth + 1)
            else:
                proof = self._continue(part, then, allowance, depth + 1)
            if proof is None:
                if goal not in self.stuck or self.stuck[goal] in self.proofs:
                    self.stuck[goal] = part
                return None
            proofs.append(proof)
        return Proof(plan.rule, plan.parameters, tuple(proofs))

    def _continue(
        self, goal: Goal, then: Plan | Tactic, allowance: int, depth: int
    ) -> Proof | None:
        """Follow the given plan or tactic, or search freely if the tactic has nothing to offer."""
        plans = [then] if isinstance(then, Plan) else list(self._plans(goal, then))
        attempts = (self._follow(goal, plan, allowance, depth) for plan in plans)
        return next(filter(None, attempts), None) if plans else self.prove(goal, allowance, depth)
