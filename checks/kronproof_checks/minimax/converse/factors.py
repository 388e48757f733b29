"""Our proof of Theorem 4: from Ã and B̃ to the error of D̂, at every outcome.

The mean of Ã is not A but βA, where β, `bias`, is the mean of B's diagonal. The paper shrinks the
radius until 1 − β is small. Scaling each estimated column to unit norm removes the need.
"""

from kronproof import chain, use
from kronproof_checks.minimax.converse import recovery
from kronproof_checks.minimax.converse.estimator import NEAR_IDENTITY, SHRINKING
from kronproof_checks.minimax.converse.recovery import DICTIONARY, EXCHANGED, by, claim


def projected(x: str, size: str) -> str:
    """(62)."""
    column = f"column({x}_tilde, l)"
    return f"All(column({x}_hat, l) == {column}/Max(1, norm({column})), (l, 1, {size}))"


def scaled(x: str, size: str) -> str:
    """Each column is scaled to unit norm. For a column of zeros, any unit vector will do."""
    tilde, hat = f"column({x}_tilde, l)", f"column({x}_hat, l)"
    return f"All(norm({hat}) == 1 and inner({tilde}, {hat}) == norm({tilde}), (l, 1, {size}))"


def each_column(condition: str) -> str:
    return f"All({condition.format(**COLUMN)}, (l, 1, p1))"


claim("radii", "r1 + r2 + r1*r2 <= 0.1", given=[NEAR_IDENTITY])
claim(
    "bias.small",
    "0.995 <= trace(B)/p2 <= 1 and 1 - trace(B)/p2 <= r2^2/2",
    given=DICTIONARY,
    uses=[by("radii")],
)

COLUMN = {"a": "column(A, l)", "a_hat": "column(A_hat, l)", "a_tilde": "column(A_tilde, l)"}
AT_THE_BIAS = {"bias": "trace(B)/p2"}
OFF = "norm(A_tilde - trace(B)/p2*A)^2"
by_columns = use("130", {"A": "A_hat"})
claim(
    "columns",
    "norm(A)^2 <= bias*norm(A_hat)^2",
    given=["All(norm(column(A, l))^2 <= bias*norm(column(A_hat, l))^2, (l, 1, p1))"],
    uses=["130", by_columns],
)

# Scaling.
SCALED = ["norm(a)^2 == 1", "norm(a_hat) == 1 and inner(a_tilde, a_hat) == norm(a_tilde)"]
claim(
    "scaling.nearest",
    "norm(a_tilde - bias*a_hat)^2 <= norm(a_tilde - bias*a)^2",
    given=[*SCALED, "bias >= 0"],
)
claim("scaling.triangle", "norm(a_hat - a)^2 <= 2*(norm(a_tilde - a_hat)^2 + norm(a_tilde - a)^2)")
claim(
    "scaling.column",
    chain("norm(a_hat - a)^2")
    .eq("norm(bias*a_hat - bias*a)^2/bias^2")
    .le(
        "2/bias^2*(norm(a_tilde - bias*a_hat)^2 + norm(a_tilde - bias*a)^2)",
        uses=[by("scaling.triangle", {"a_hat": "bias*a_hat", "a": "bias*a"})],
    )
    .le("4/bias^2*norm(a_tilde - bias*a)^2", uses=[by("scaling.nearest")])
    .le("4.05*norm(a_tilde - bias*a)^2"),
    given=[*SCALED, "bias >= 0.995"],
)
claim(
    "scaling.columns",
    each_column("norm({a_hat} - {a})^2 <= 4.05*norm({a_tilde} - bias*{a})^2"),
    given=["unit_columns(A)", scaled("A", "p1"), "bias >= 0.995"],
    uses=[by("scaling.column", COLUMN, for_all=("l", 1, "p1"))],
)
claim("scaling.length", "norm(A_hat)^2 == p1", given=[scaled("A", "p1")], uses=[by_columns])
claim(
    "scaling.factor",
    f"norm(A_hat - A)^2 <= 4.05*{OFF}",
    given=[*DICTIONARY, scaled("A", "p1")],
    uses=[
        by("bias.small"),
        by("scaling.columns", AT_THE_BIAS),
        by("columns", {"A": "A_hat - A", "A_hat": "A_tilde - trace(B)/p2*A", "bias": "4.05"}),
    ],
)

# The paper's projection.
PROJECTED = ["unit_columns(A)", projected("A", "p1")]
claim(
    "projection.columns",
    each_column("norm(column(A_hat - A, l))^2 <= 1*norm(column(A_tilde - A, l))^2"),
    given=PROJECTED,
    uses=[
        use("138.projection", {"x": COLUMN["a_tilde"], "a": COLUMN["a"]}, for_all=("l", 1, "p1"))
    ],
)
claim("projection.short", each_column("norm({a_hat})^2 <= 1"), given=PROJECTED)
claim(
    "projection.length",
    "norm(A_hat)^2 <= p1",
    given=PROJECTED,
    uses=[by("projection.short"), by_columns],
)
claim(
    "projection.split",
    "norm(A_tilde - A)^2 <= 2*norm(A_tilde - bias*A)^2 + 2*(1 - bias)^2*p1",
    given=["unit_columns(A)"],
)
claim(
    "projection.factor",
    f"norm(A_hat - A)^2 <= 2*{OFF} + p1^2/N",
    given=[*DICTIONARY, "r2^2/p1 <= 1/(3*N)", projected("A", "p1")],
    uses=[
        *(by("bias.small"), by("projection.columns"), by("projection.split", AT_THE_BIAS)),
        by("columns", {"A": "A_hat - A", "A_hat": "A_tilde - A", "bias": "1"}),
    ],
)

# From the factors to their product. With unit columns, the errors add without the 2 of (149).
ERROR = "norm(kron(A_hat, B_hat) - kron(A, B))^2"
TO_A, TO_B = "norm(A_hat - A)^2", "norm(B_hat - B)^2"
SHORT = ["norm(A)^2 == p1", "norm(B)^2 == p2", "norm(A_hat)^2 <= p1", "norm(B_hat)^2 <= p2"]
claim("lengths", " and ".join(SHORT[:2]), given=DICTIONARY[:2])
claim(
    "scaling.product",
    chain(ERROR).eq(f"p2*{TO_A} + p1*{TO_B} - {TO_A}*{TO_B}/2").le(f"p2*{TO_A} + p1*{TO_B}"),
    given=[*SHORT[:2], "norm(A_hat)^2 == p1", "norm(B_hat)^2 == p2"],
)
claim(
    "projection.product", f"{ERROR} <= 2*(p2*{TO_A} + p1*{TO_B})", given=SHORT, uses=["149.split"]
)
claim("diameter", f"{ERROR} <= 4*atoms", given=SHORT)

OFFS = [OFF, "norm(B_tilde - trace(A)/p1*B)^2"]
SPREADS = [off.replace("_tilde", "_star") for off in OFFS]
claim("same", " and ".join(map("{} == {}".format, OFFS, SPREADS)), given=[recovery.AGREE])


def at_an_outcome(way: str, bound: str, *estimator: str) -> None:
    """The error is within `bound` of the oracle's where the two agree, and else at most 4p."""
    both = [by(f"{way}.{name}", at) for name in ("factor", "length") for at in ({}, EXCHANGED)]
    claim(
        f"{way}.outcome",
        f"{ERROR} <= {bound.format(*SPREADS)} + 4*atoms*failed",
        given=[*DICTIONARY, *estimator, "failed >= 0", f"failed >= 1 or {recovery.AGREE}"],
        uses=[*both, *map(by, ("lengths", f"{way}.product", "diameter", "same"))],
    )


SCALING = "4.05*(p2*{} + p1*{})", scaled("A", "p1"), scaled("B", "p2")
PROJECTION = (
    "2*(p2*(2*{} + p1^2/N) + p1*(2*{} + p2^2/N))",
    *(SHRINKING, projected("A", "p1"), projected("B", "p2")),
)
at_an_outcome("scaling", *SCALING)
at_an_outcome("projection", *PROJECTION)
