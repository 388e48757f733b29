"""Textbook facts on finite sets. Each names what it shows to exist, for a use to fill."""

from functools import partial

from kronproof_checks.minimax.setting import UNRELATED, each_mode, ours, paper

STANLEY = "Stanley, Enumerative Combinatorics, volume 1, Section 1.1"
slot = partial(paper.opaque, free_of=[*UNRELATED, "contender"])


def has_signs(A: str, count: str = "count", entries: str = "entries", alpha: str = "alpha") -> str:
    return f"All(All(Abs({A}[l, i]) == {alpha}, (i, 1, {entries})), (l, 1, {count}))"


slot("minimiser", "a matrix of signs whose score is least", type="matrix(count, entries)")
ours.cited(
    "counting.minimum",
    "A function on a finite set, such as the matrices of entries ±α, has a least value",
    states=f"{has_signs('minimiser')} and "
    f"implies({has_signs('contender')}, score(minimiser) <= score(contender))",
    vars={
        "score": "function(matrix(count, entries))",
        "contender": "random matrix(count, entries)",
    },
)


def differ(tuples: str) -> str:
    """Tuples l and n differ in some place."""
    return f"Max(Abs({tuples}[l, k] - {tuples}[n, k]), (k, 1, K)) > 0"


DISTINCT = f"All(All(l == n or {differ('tuples')}, (n, 1, count)), (l, 1, count))"
slot(
    "tuples", "a list of tuples, with no repeat until all are used", type="integer[1..count, 1..K]"
)
ours.cited(
    "counting.tuples",
    f"The rule of product, for tuples with options[k] choices in place k: {STANLEY}",
    states=f"All({each_mode('1 <= tuples[l, k] <= options[k]')}, (l, 1, count)) and "
    f"implies(count <= Product(options[k], (k, 1, K)), {DISTINCT})",
    given=[each_mode("options[k] >= 1")],
    vars={"options": "integer[1..K]"},
)

slot("place", "the number of an entry", type="function(integer, integer, integer) -> integer")
slot("owner", "the matrix that has the entry of a number", type="integer[1..axes]")
ours.cited(
    "counting.entries",
    "The rules of sum and product: the entries of K matrices can be numbered, so that each number "
    f"is used once. {STANLEY}",
    states="All(All(1 <= place(k, i, j) <= axes, (i, 1, heights[k])), (j, 1, widths[k])) and "
    "1 <= owner[n] <= K and "
    "Sum(Sum(If(place(k, i, j) == n, 1, 0), (i, 1, heights[k])), (j, 1, widths[k]))"
    " == If(k == owner[n], 1, 0)",
    given=[
        each_mode("heights[k] >= 1 and widths[k] >= 1"),
        "axes == Sum(heights[k]*widths[k], (k, 1, K))",
        *("1 <= k <= K", "1 <= n <= axes"),
    ],
    vars={"heights widths": "integer[1..K]"},
)

slot("vertices", "the number of vertices of a cube", integer=True, positive=True)
slot("vertex", "coordinate n of vertex l", type="real[1..axes, 1..vertices]")
slot("adjacent", "the vertex next to l along axis n", type="integer[1..axes, 1..vertices]")
ours.cited(
    "counting.cube",
    "The cube {−1, 1}^d has finitely many vertices, and changing one sign pairs them off: Harary, "
    "Graph Theory, chapter 2",
    states="All(vertex[j, l]^2 == 1, (j, 1, axes)) and "
    "1 <= adjacent[n, l] <= vertices and adjacent[n, adjacent[n, l]] == l and "
    "All(vertex[j, adjacent[n, l]] == If(j == n, -1, 1)*vertex[j, l], (j, 1, axes))",
    given=["1 <= n <= axes", "1 <= l <= vertices"],
)
