"""Our proof of Theorem 4: from Ã and B̃ to the error of D̂, at every outcome.

The mean of Ã is not A but βA, where β, `bias`, is the mean of B's diagonal. The paper shrinks the
radius until 1 − β is small. Scaling each estimated column to unit norm removes the need.
"""

from kronproof import chain, use
from kronproof_checks.minimax.converse.estimator import NEAR_IDENTITY, SHRINKING
from kronproof_checks.minimax.converse.recovery import AGREE, DICTIONARY, LABEL, claim
from kronproof_checks.minimax.setting import at, renamed

EXCHANGED = {"p1": "p2", "p2": "p1", "r1": "r2", "r2": "r1", "A": "B", "B": "A"}
EXCHANGED |= {"A_hat": "B_hat", "A_tilde": "B_tilde"}
COLUMN = {"a": "column(A, l)", "a_hat": "column(A_hat, l)", "a_tilde": "column(A_tilde, l)"}
EACH_COLUMN, OFF = ("l", 1, "p1"), "norm(A_tilde - trace(B)/p2*A)^2"


def each_column(condition: str) -> str:
    return f"All({renamed(condition, COLUMN)}, (l, 1, p1))"


claim(".radii", "r1 + r2 + r1*r2 <= 0.1", given=[NEAR_IDENTITY])
BIAS = "0.995 <= trace(B)/p2 <= 1 and 1 - trace(B)/p2 <= r2^2/2"
claim(".bias", BIAS, given=DICTIONARY, uses=[".radii"])
by_columns = use("130", A="A_hat")
SHORTER = each_column("norm(a)^2 <= bias*norm(a_hat)^2")
claim(".columns", "norm(A)^2 <= bias*norm(A_hat)^2", given=[SHORTER], uses=["130", by_columns])

# Each column is scaled to unit norm. For a column of zeros, any unit vector will do.
SCALED = "norm(a_hat) == 1 and inner(a_tilde, a_hat) == norm(a_tilde)"
claim(".scaling.triangle", "norm(a_hat - a)^2 <= 2*(norm(a_tilde - a_hat)^2 + norm(a_tilde - a)^2)")
triangle = use(".scaling.triangle", a_hat="bias*a_hat", a="bias*a")
claim(
    ".scaling.column",
    chain("norm(a_hat - a)^2")
    .eq("norm(bias*a_hat - bias*a)^2/bias^2")
    .le("2/bias^2*(norm(a_tilde - bias*a_hat)^2 + norm(a_tilde - bias*a)^2)", uses=[triangle])
    .le("4/bias^2*norm(a_tilde - bias*a)^2")
    .le("4.05*norm(a_tilde - bias*a)^2"),
    given=["norm(a)^2 == 1", SCALED, "bias >= 0.995"],
)
SCALED = each_column(SCALED)
claim(".scaling.length", "norm(A_hat)^2 == p1", given=[SCALED], uses=[by_columns])
claim(
    ".scaling.factor",
    f"norm(A_hat - A)^2 <= 4.05*{OFF}",
    given=[*DICTIONARY, SCALED],
    uses=[
        *(".bias", use(".scaling.column", COLUMN, bias="trace(B)/p2", for_all=EACH_COLUMN)),
        use(".columns", A="A_hat - A", A_hat="A_tilde - trace(B)/p2*A", bias="4.05"),
    ],
)

# The paper's projection, (62).
PROJECTED = each_column("a_hat == a_tilde/Max(1, norm(a_tilde))")
claim(".projection.length", "norm(A_hat)^2 <= p1", given=[PROJECTED], uses=[by_columns])
nearer = use("138.projection", x=COLUMN["a_tilde"], a=COLUMN["a"], for_all=EACH_COLUMN)
claim(
    ".projection.factor",
    f"norm(A_hat - A)^2 <= 2*{OFF} + p1^2/N",
    given=[*DICTIONARY, "r2^2/p1 <= 1/(3*N)", PROJECTED],
    uses=[".bias", nearer, use(".columns", A="A_hat - A", A_hat="A_tilde - A", bias=1)],
)

# From the factors to their product. With unit columns, the errors add without the 2 of (149).
ERROR = "norm(kron(A_hat, B_hat) - kron(A, B))^2"
ADDED = "p2*norm(A_hat - A)^2 + p1*norm(B_hat - B)^2"
LENGTHS = ["norm(A)^2 == p1", "norm(B)^2 == p2"]
UNIT, SHORT = ([*LENGTHS, f"norm(A_hat)^2 {x} p1", f"norm(B_hat)^2 {x} p2"] for x in ("==", "<="))
claim(".lengths", " and ".join(LENGTHS), given=DICTIONARY[:2])
claim(".scaling.product", f"{ERROR} <= {ADDED}", given=UNIT)
claim(".projection.product", f"{ERROR} <= 2*({ADDED})", given=SHORT, uses=["149.split"])
claim(".diameter", f"{ERROR} <= 4*atoms", given=SHORT)

OFFS = [OFF, renamed(OFF, EXCHANGED)]
SPREADS = [off.replace("_tilde", "_star") for off in OFFS]
claim(".same", " and ".join(map("{} == {}".format, OFFS, SPREADS)), given=[AGREE])

# Each way to end has a bound in the oracle's errors. Where the two do not agree, 4p serves.
WAYS = {
    "scaling": ("4.05*(p2*{} + p1*{})", [SCALED, renamed(SCALED, EXCHANGED)]),
    "projection": (
        "2*(p2*(2*{} + p1^2/N) + p1*(2*{} + p2^2/N))",
        [SHRINKING, PROJECTED, renamed(PROJECTED, EXCHANGED)],
    ),
}
for way, (bound, estimator) in WAYS.items():
    both = [
        at(f"{LABEL}.{way}.{x}", names) for x in ("factor", "length") for names in ({}, EXCHANGED)
    ]
    claim(
        f".{way}.outcome",
        f"{ERROR} <= {bound.format(*SPREADS)} + 4*atoms*failed",
        given=[*DICTIONARY, *estimator, "failed >= 0", f"failed >= 1 or {AGREE}"],
        uses=[*both, ".lengths", f".{way}.product", ".diameter", ".same"],
    )
