"""Theorem 1, (19) to (22): the Bhattacharyya bound falls as σ^(r − N), by the eigenvalues."""

from sympy import And, Eq, Expr, Product, log, sqrt, symbols

from kronproof import All, use
from kronproof.formulas.classification_error import lambda_i, lambda_ij, lambda_j, own_volumes
from kronproof.formulas.classification_symbols import N, l, sigma
from kronproof.formulas.classification_symbols import joint_rank as r
from kronproof.matrices import psd
from kronproof_checks.classification import theorem1
from kronproof_checks.classification.model import D_i, D_j
from kronproof_checks.classification.setting import paper, reconstructed
from kronproof_checks.classification.theorem1 import V_i, V_ij, V_j, bhattacharyya, both, volumes

paper.claim("theorem1.order", And(psd(both - D_i * D_i.T), psd(both - D_j * D_j.T)))
doubled = Product(2 * (lambda_ij[l] + sigma**2), (l, 1, N))
weaker = All(And(*(2 * lambda_ij[l] >= x[l] for x in (lambda_i, lambda_j))), (l, 1, N))
product = paper.section("theorem1.product", given=[r >= N, weaker])
product.claim(".i", doubled >= volumes[V_i])
product.claim(".j", doubled >= volumes[V_j])
product.claim("theorem1.product", doubled >= own_volumes, uses=[".i", ".j"])

# The rest is lost. We go on with the halved eigenvalues, for which the factor 2 above is exact.
# `least` is below each λ_i and λ_ij/2, for every pair of classes.
least, bound, head, rest = symbols("least bound head rest", positive=True)
start = symbols("start", integer=True, positive=True)
weyl = All(And(lambda_ij[l] >= lambda_i[l], lambda_ij[l] >= lambda_j[l]), (l, 1, N))
halves_above, half = All(lambda_ij[l] >= 2 * least, (l, 1, r)), lambda_ij[l] / 2 + sigma**2
parts = {head: Product(lambda_ij[l] + 2 * sigma**2, (l, 1, N)), rest: Product(half, (l, N + 1, r))}
after_weyl = 2 ** (N / 2 - 1) * sigma ** (r - N) / sqrt(rest)


def log_upper(joint: Expr) -> Expr:
    """The logarithm of 2^(N/2 − 1) (σ/√least)^(joint − N)."""
    return (N / 2 - 1) * log(2) + (joint - N) * (log(sigma) - log(least) / 2)


facts = {"21.i": head >= V_i, "21.j": head >= V_j, "21.split": Eq(2**N * V_ij, head * rest)}
ordered = reconstructed.section(given=[r >= N, weyl])
for label, fact in facts.items():
    ordered.claim(label, fact.xreplace(volumes | parts))
reconstructed.claim(
    "21.rest",
    log(Product(half, (l, start, r))) >= (r - start + 1) * log(least),
    given=[start <= r + 1, halves_above],
)
reconstructed.claim(
    "21", bound <= after_weyl, given=[bound <= theorem1.in_volumes, *facts.values()]
)
large_rest = log(rest) >= (r - N) * log(least)
reconstructed.claim("21.log", log(bound) <= log_upper(r), given=[bound <= after_weyl, large_rest])
by_volumes = use("21", volumes | parts, bound=bhattacharyya)
ordered.claim(
    "21.bound",
    bhattacharyya <= after_weyl.xreplace(parts),
    given=theorem1.by_eigenvalues,
    uses=[use("theorem1.product", logical=False), "17.repaired", *facts, by_volumes],
)
in_logs = use("21.log", rest=parts[rest], bound=bhattacharyya)
ordered.claim(
    "22",
    log(bhattacharyya) <= log_upper(r),
    given=[halves_above, *theorem1.by_eigenvalues],
    uses=["21.bound", use("21.rest", start=N + 1), in_logs],
)
