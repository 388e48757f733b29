"""The search finds the values that `Exists` and `ForAll` need, and floats prune nothing true."""

import numpy as np
import pytest

from kronproof.kernel.verdict import goals
from kronproof.search.prover import Effort, Prover
from kronproof.search.state import GoalState, is_plausible
from tests.search.claims import CONVEX, K, claim_of, verdict_of

EXISTS = [
    "Exists(lo <= q <= hi and r == q^2, q, r); lo <= hi",
    "Exists(lo < q < hi and r == q^2, r, q); lo < hi",
    "Exists(x + y == s and x - y == d, x, y)",
    "Exists(x >= p and x >= q and y >= x and y > 0, x, y)",
    "Exists(j > x, j)",
    f"Exists(All(a[k] >= c, {K}), a)",
    f"Exists(All(a[k] > b[k], {K}), a)",
    f"Exists(All(a[k] >= 0, {K}) and Sum(a[k], {K}) == 1, a); n >= 1",
    "Exists(psd(S) and spectral_norm(S) == s, S); s >= 0; n >= 1",
    "Exists(psd(S) and spectral_norm(S) == s, S, s); n >= 1",
    "Exists(norm(B)^2 == r, B); r >= 0; n >= 1; m >= 1",
    "Exists(S == A*A.T and psd(S), S)",
    "Exists(ForAll(f(x) >= x^2 + c, x), f)",
    "Exists(f(x) > 0, x); f(p + 1) > 2",
    "Exists(g(g(p)) == p + q, g); Exists(f(f(p)) == p + q, f)",
    "Exists(d > 0 and ForAll(Abs(x) >= d or Abs(3*x) < c, x), d); c > 0",
]
FOR_ALL = [
    "p <= q; ForAll(d <= 0 or p <= q + d, d)",
    "c <= -p^2; ForAll(x^2 - 2*p*x >= c, x)",
    f"f((p + q)/2) <= (f(p) + f(q))/2; {CONVEX}",
    "f(3) == f(1) + 2; ForAll(f(x + 1) == f(x) + 1, x)",
    f"Sum(f(a[k]), {K}) >= 0; ForAll(f(x) >= 0, x); n >= 1",
    "f(f(p)) >= p + 2; ForAll(f(x) >= x + 1, x)",
    "f(0) == 0; ForAll(f(x + y) == f(x) + f(y), x, y)",
    "inner(v, A*v) >= 0; ForAll(inner(u, A*u) >= 0, u)",
    "F(v) >= 0; ForAll(F(u) >= norm(u), u)",
]


@pytest.mark.parametrize("line", EXISTS + FOR_ALL)
def test_proved(line):
    assert verdict_of(line).kind == "proved"


@pytest.mark.parametrize("line", [*FOR_ALL, "f(p) <= f(q); p == q", "f(p/2) > 0; f(p/2) > 1"])
def test_floats_do_not_object_to_a_true_goal(line):
    goal = goals(claim_of(line))[-1]
    with np.errstate(all="ignore"):
        assert is_plausible(goal)
        assert GoalState(goal).seems(goal.show)


@pytest.mark.parametrize(
    "line",
    [
        "Exists(x^2 == p, x)",
        "Exists(lo <= q <= hi, q)",
        "ForAll(x^2 + p*x + 1 > 0, x)",
        "ForAll(f(x) >= 0, x); f(0) == 1",
        "ForAll(inner(u, A*u) >= 0, u)",
    ],
)
def test_refuted(line):
    assert verdict_of(line).kind == "refuted"


@pytest.mark.parametrize(("stated", "follows"), [("p > 0", True), ("p >= 0", False)])
def test_implications_are_chained_only_from_what_is_stated(stated, follows):
    line = f"r > 2; {stated}; q <= 1 or r > 2; p <= 0 or q > 1"
    assert bool(Prover(lambda: None).attempt(goals(claim_of(line))[-1], Effort(0, 0), 5)) is follows


@pytest.mark.parametrize(("stated", "follows"), [("a[k] >= 2", True), ("a[k] >= 0", False)])
def test_an_implication_at_each_index_is_used_where_its_condition_follows(stated, follows):
    premise = f"not All(a[k] > 1, {K}) or All(a[k] < 1 or norm(A) >= b[k], {K})"
    line = f"norm(A) >= b[j]; 1 <= j <= n; All({stated}, {K}); {premise}"
    assert bool(Prover(lambda: None).attempt(goals(claim_of(line))[-1], Effort(0, 0), 9)) is follows
