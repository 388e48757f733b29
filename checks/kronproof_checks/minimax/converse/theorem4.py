"""The end of the proof, (146) to (149), and Theorem 4.

A step on numbers takes the displays before it as hypotheses. Our own proof, in `oracle`, goes from
the model to the bound without them.
"""

from kronproof import chain, use
from kronproof_checks.minimax.converse import estimator
from kronproof_checks.minimax.converse.column import CONDITIONS
from kronproof_checks.minimax.converse.estimator import FARTHEST, QUIET, RADII, SYMMETRIC, A, B
from kronproof_checks.minimax.converse.observations import PRINTED_TAIL, RADIUS
from kronproof_checks.minimax.setting import beside, ours, paper

LEADING = "8*atoms/N*(sigma^2/s*(p1^2 + p2^2) + 3*(p1 + p2))"
BOUND_52 = f"{LEADING} + 8*atoms*{PRINTED_TAIL}"
RANGE_51 = [estimator.SPARSE, estimator.INSIDE, estimator.NEAR_IDENTITY, estimator.SHRINKING, QUIET]

TYPES = {"error error_A error_B": "real", "errors": "real[1..p1]"}
TYPES |= {"A A_hat": "matrix(p1, p1)", "B B_hat": "matrix(p2, p2)"}
claim = paper.section(vars=TYPES).claim


def column_bound(p_k: str, tail: str = PRINTED_TAIL) -> str:
    return f"4*{p_k}/N*({p_k}*sigma^2/s + 3) + 4*{tail}"


def factor_bound(p_k: str) -> str:
    return f"4*{p_k}^2/N*({p_k}*sigma^2/s + 3) + 4*{p_k}*{PRINTED_TAIL}"


BY_137 = [*CONDITIONS, QUIET, "error <= 2*noise_term + 4*crosstalk_term + 4*leak_term + 4*miss"]
claim(
    "146",
    f"error <= {column_bound('p1')}",
    given=BY_137,
    uses=["136", "140", "142", "145", *beside("137", "138")],
)
claim(
    "147",
    f"Sum(errors[l], (l, 1, p1)) <= {factor_bound('p1')}",
    given=[f"All(errors[l] <= {column_bound('p1')}, (l, 1, p1))"],
    uses=beside("130", "146"),
)
paper.claim(
    "148",
    f"Sum(errors[l], (l, 1, p2)) <= {factor_bound('p2')}",
    given=[f"All(errors[l] <= {column_bound('p2')}, (l, 1, p2))"],
    vars={"errors": "real[1..p2]"},
    uses=beside("146", "58", "59", "60", "61", "127.repaired", "remark3"),
    note="Transposing each sample exchanges A and B, and keeps the law (23).",
)
claim(
    "149.split",
    chain("norm(kron(A_hat, B_hat) - kron(A, B))^2")
    .eq("norm(kron(A_hat - A, B_hat) + kron(A, B_hat - B))^2")
    .le("2*(norm(kron(A_hat - A, B_hat))^2 + norm(kron(A, B_hat - B))^2)")
    .eq("2*(norm(A_hat - A)^2*norm(B_hat)^2 + norm(A)^2*norm(B_hat - B)^2)"),
    note="The first lines of (149), for one outcome. D̂ is Â ⊗ B̂ by (62).",
)
of_means = paper.section(
    given=["apart >= 0", "0 <= size <= p2"],
    vars={"apart size": "random real"},
    note="`apart` is ‖Â − A‖_F², and `size` is ‖B̂‖_F², which is at most p₂ by (62).",
)
of_means.claim("149.4", "Mean(apart*size) <= Mean(apart)*Mean(size)")
of_means.claim("149.5", "Mean(apart)*Mean(size) <= p2*Mean(apart)")
claim(
    "149.6",
    f"2*(p2*error_A + p1*error_B) <= {BOUND_52}",
    given=[f"error_A <= {factor_bound('p1')}", f"error_B <= {factor_bound('p2')}"],
    uses=beside("147", "148"),
)
claim(
    "149.o",
    f"{LEADING} == 8*atoms/N*((p1^2 + p2^2)/(atoms*SNR) + 3*(p1 + p2))",
    given=["SNR == s/(atoms*sigma^2)"],
    uses=beside("129"),
)

# The theorem asks only for some scheme, and the one that ignores the data and answers I will do.
paper.opaque(
    "scheme",
    "a dictionary learning scheme, which is a function of the data alone",
    free_of=["Y", "X", "W", "Delta1", "Delta2"],
    type="function(matrix(p1*p2, N)) -> matrix(p1*p2, p1*p2)",
)
DATA = {"X W Y": "random matrix(p1*p2, N)"}
ours.definition(
    "theorem4.identity.scheme",
    "Our scheme answers I, whatever the data.",
    states="AlmostSurely(scheme(Y) == I(p1*p2))",
    vars=DATA,
    example={"scheme": "Lambda(I(p1*p2), (y, matrix(p1*p2, N)))"},
)
D = f"kron({A}, {B})"
ERROR = f"norm(scheme({D}*X + W) - {D})^2"
MSE = f"Mean({ERROR})"
CASE = {"p1 p2 N s r": 1, "r1 r2": 0, "sigma": "0.4", "Delta1 Delta2 X W": [[0]]}
CASE |= {"scheme": "Lambda(I(1), (y, matrix(1, 1)))"}
of_the_scheme = paper.section(given=RADII, vars=DATA, case=CASE).claim
CONSTANT = "theorem4.identity.constant"
ours.claim(
    CONSTANT, "Mean(error) == level", given=["error == level"], vars={"error": "random real"}
)
constant = use(CONSTANT, error=ERROR, level=f"{RADIUS}^2")
of_the_scheme(
    "theorem4.identity",
    chain(MSE)
    .eq(f"{RADIUS}^2", uses=[use("theorem4.identity.scheme", Y=f"{D}*X + W"), constant])
    .le(f"{FARTHEST}^2", uses=["124.norm"])
    .le("3*(r1^2*p2 + r2^2*p1 + r1^2*r2^2)")
    .le("3*(r1^2*p2 + r2^2*p1 + r2^2)")
    .le("(p2^2 + p1^2 + p1)/N")
    .le(BOUND_52),
    given=[estimator.NEAR_IDENTITY, estimator.SHRINKING],
    provenance="ours",
    note="The estimator that ignores the data and answers I meets (52), whatever the signs.",
)
of_the_scheme("52", f"{MSE} <= {BOUND_52}", given=RANGE_51, uses=["theorem4.identity"])
of_the_scheme(
    "theorem4",
    f"{MSE} <= {BOUND_52}",
    given=RANGE_51,
    uses=["52", *beside("149.split", "149.4", "149.5", "149.6", "149.o")],
    headline="Theorem 4",
    note="It is proved by the answer I. Its standing is that of the printed proof.",
)

# Errata and repairs.
paper.repair(
    "146",
    f"error <= {column_bound('p1', 'atoms*N*exp(-0.08/sigma^2)')}",
    given=[*BY_137, SYMMETRIC],
)
paper.erratum(
    "149.4",
    "Â and B̂ come from the same data, so the mean of the product need not be the product of the "
    "means. It is enough that ‖B̂‖_F² ≤ p₂ for every outcome.",
    witness={"p2": 1} | {"apart size": "Table([1/2, 1/2], [0, 1])"},
    repair="Mean(apart*size) <= p2*Mean(apart)",
)
paper.erratum(
    "149.6",
    "(147) and (148) each give 8p times the exponential, so the last term should have 16p.",
    witness={"s": 1, "sigma": "0.4", "p1 p2": 2, "N": 16, "error_A error_B": "3.32 + 8*exp(-32)"},
    repair=f"2*(p2*error_A + p1*error_B) <= {LEADING} + 16*atoms*{PRINTED_TAIL}",
)
