"""Ours: Szarek's net rounds the span of A as the bound on the information needs."""

from functools import partial

from kronproof import use
from kronproof_checks.classification import capacity_upper as upper
from kronproof_checks.classification import textbook
from kronproof_checks.classification.capacity_upper import LABEL, PRIOR
from kronproof_checks.classification.mixture import STANDARD
from kronproof_checks.classification.setting import at, paper

TYPES = upper.TYPES | {"a": "matrix(m1, n1)", "b": "matrix(m1, n1)", "J": "random integer"}
TYPES |= {"pick": "function(matrix(m1, n1)) -> integer", "size": "real", "count": "integer"}
TYPES |= {"centre": "function(integer) -> matrix(m1, n1)"}
CASE = upper.CASE | dict.fromkeys("ab", ((1,), (0,))) | {"J": 1, "size": 0}
CASE |= {"pick": "Lambda(1, (a, matrix(2, 1)))", "centre": "Lambda(Zero(2, 1), (j, integer))"}
claim = partial(paper.claim, vars=TYPES, case=CASE)

claim(
    f"{LABEL}.outside",
    "norm(a)^2 - norm(b.T*a)^2 <= sigma^2*norm(a)^2",
    given=["orthonormal(b)", "spectral_norm(meet(a, a) - b*b.T) <= sigma"],
)
claim(f"{LABEL}.centres", "discrete(centre(J)) and H(centre(J)) <= H(J)", given=["discrete(J)"])
claim(
    f"{LABEL}.range", "discrete(J) and H(J) <= log(count)", given=["count >= 1", "1 <= J <= count"]
)
claim(
    f"{LABEL}.whole",
    "floor(exp(size)) >= 1 and log(floor(exp(size))) <= size",
    given=["exp(size) >= 1"],
)
claim(
    f"{LABEL}.index",
    "discrete(centre(J)) and H(centre(J)) <= size",
    given=["1 <= J <= floor(exp(size))"],
    uses=[
        f"{LABEL}.centres",
        f"{LABEL}.whole",
        use(f"{LABEL}.range", {"count": "floor(exp(size))"}),
    ],
)
SIZE, ROUNDS, IS_NET = (
    at(x, {"rows": "m1", "width": "n1", "e": "sigma"})
    for x in (textbook.SIZE, textbook.ROUNDS, textbook.IS_NET)
)
NEAR = "centre(pick(A))"
SOURCE = [*PRIOR, *STANDARD, "independent(x, z, A, B)"]
claim(f"{LABEL}.nearest", f"implies({IS_NET} and pd(a.T*a), {ROUNDS})")
claim(
    f"{LABEL}.upper",
    f"implies({IS_NET}, {upper.BOUNDED})",
    given=SOURCE,
    uses=[
        *(f"{LABEL}.volumes", use(f"{LABEL}.nearest", {"a": "A"})),
        use(f"{LABEL}.outside", {"a": "A", "b": NEAR}),
        use(f"{LABEL}.index", {"J": "pick(A)", "size": SIZE}),
        use(f"{LABEL}.information", {"near": NEAR}),
        use("textbook.net", logical=False),
    ],
    note="The condition is the conclusion of Szarek's theorem. By that, one value of `net` has "
    "such a `pick` and `centre` at all sizes and every σ ≤ 1.",
)
