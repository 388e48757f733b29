"""Theorem 1, the converse: the error between two classes falls no faster than σ^(r − N)."""

from functools import partial

from hypothesis import given
from hypothesis import strategies as st
from sympy import Eq, Expr, Min, Rational, exp, log, symbols

from kronproof import All, chain, use
from kronproof.constructions import planted_pair
from kronproof.formulas.classification_error import (
    det_i,
    det_j,
    det_mean,
    lambda_i,
    lambda_ij,
    lambda_j,
)
from kronproof.formulas.classification_symbols import M, N, l, sigma
from kronproof.formulas.classification_symbols import joint_rank as r
from kronproof.numeric import log_error_probability
from kronproof_checks.classification.dense import covariance_determinants
from kronproof_checks.classification.lemma2 import CASE, CENTRED, DETERMINANTS
from kronproof_checks.classification.setting import DRAW, Case, at, paper
from kronproof_checks.classification.shapes import Shape, seeds, shapes
from kronproof_checks.classification.textbook import NORMAL_PAIR, log_ratio, vectors
from kronproof_checks.classification.theorem1 import V_i, V_ij, V_j, by_eigenvalues, volumes
from kronproof_checks.classification.theorem1_upper import SPECTRA, halves_above, least

paper.cited(
    "theorem1.tight",
    "The paper's [36], for the Bhattacharyya bound being exponentially tight",
    note="This records the paper's appeal, for classes of equal rank. Nothing here rests on it.",
)

# A direct converse, from the overlap of two normal densities.
NORMALS: Case = dict.fromkeys("UV", ((DRAW.format(1),),)) | dict.fromkeys("STw", ((1,),))
on_normals = partial(
    paper.claim, vars=vectors.options["vars"], case=NORMALS | {"rows": 1}, provenance="ours"
)
claim = partial(paper.claim, provenance="ours")
OVERLAP = f"Min(1, exp({log_ratio('U')}))"
on_normals(
    "theorem1.overlap",
    f"integrable({OVERLAP}) and 1 - TV(U, V) == Mean({OVERLAP})",
    given=NORMAL_PAIR,
    uses=[
        "textbook.density",
        use("textbook.scheffe", {"f": f"Lambda(exp({log_ratio('w')}), (w, vector(rows)))"}),
    ],
)
PEAK = "exp(Min(0, log(det(S)) - log(det(T)))/2)"
on_normals(
    "theorem1.under",
    f"{PEAK}*exp(-inner(w, inverse(T)*w)/2) <= Min(1, exp({log_ratio('w')}))",
    given=NORMAL_PAIR[:2],
)
SUM = "det(I(rows) + S*inverse(T))"
on_normals(
    "theorem1.mass",
    f"{SUM} > 0 and 1 - TV(U, V) >= {PEAK}*exp(-log({SUM})/2)",
    given=NORMAL_PAIR,
    uses=[
        *("theorem1.overlap", use("theorem1.under", {"w": "U"})),
        use("textbook.laplace", {"T": "inverse(T)"}),
    ],
)
on_normals("theorem1.det_product", "det(S*T) == det(S)*det(T)")
on_normals(
    "theorem1.sum",
    chain(f"{SUM}*det(T)")
    .eq("det(S + T)", uses=[use("theorem1.det_product", {"S": SUM[3:]})])
    .eq("2^rows*det((S + T)/2)"),
    given=NORMAL_PAIR[:2],
)
integral = (Min(log(det_i), log(det_j)) - log(det_mean) - (M + 2) * log(2)) / 2
det_sum = symbols("det_sum", positive=True)
claim(
    "theorem1.level",
    Eq(exp(Min(0, log(det_i) - log(det_j)) / 2) * exp(-log(det_sum) / 2), 2 * exp(integral)),
    given=[Eq(det_sum * det_j, 2**M * det_mean)],
)
CLASSES = {"S": "Sigma_i", "T": "Sigma_j", "rows": "m1*m2"}
claim(
    "theorem1.integral",
    f"P_pair >= exp({at(integral, DETERMINANTS)})",
    given=CENTRED,
    uses=[
        *(use("theorem1.mass", CLASSES | {"U": "y_i", "V": "y_j"}), use("theorem1.sum", CLASSES)),
        use("theorem1.level", DETERMINANTS | {"det_sum": at(SUM, CLASSES)}),
    ],
    case=CASE,
)


@paper.property("theorem1.integral.dense", cases=20, provenance="ours", uses=["theorem1.integral"])
@given(shapes(4, planted=True), seeds, st.sampled_from([1, 10**3, 10**9]))
def integral_lies_under_the_error(shape: Shape, seed: int, noise: int) -> None:
    """The lower bound, from exact dense determinants, lies under the exact error."""
    pair = planted_pair(*shape, seed)
    exact = covariance_determinants(*pair, Rational(noise))
    values = {symbol: exact[symbol.name].evalf(30) for symbol in (det_i, det_j, det_mean)}
    bound = integral.xreplace(values | shape.values).evalf(30)
    assert bound <= log_error_probability(*pair, noise**2)


def log_lower(joint: Expr) -> Expr:
    """The logarithm of 2^(−M/2 − 1) σ^(joint − N) √(least^N / most^joint)."""
    return (joint - N) * log(sigma) + (N * log(least) - joint * log(most) - (M + 2) * log(2)) / 2


most = symbols("most", positive=True)  # above each λ_ij, for every pair of classes
own_above = [All(own[l] >= least, (l, 1, N)) for own in (lambda_i, lambda_j)]
joint_below = All(lambda_ij[l] <= most, (l, 1, r))
sizes = {
    "i": (log(V_i) >= N * log(least), own_above[:1]),
    "j": (log(V_j) >= N * log(least), own_above[1:]),
    "ij": (log(V_ij) <= r * log(most), [sigma**2 <= least, halves_above, joint_below]),
}
for name, (size, facts) in sizes.items():
    claim(f"theorem1.volume.{name}", size.xreplace(volumes), given=facts)
claim(
    "theorem1.volumes",
    integral >= log_lower(r),
    given=[sigma**2 <= least, *own_above, halves_above, joint_below, *by_eigenvalues],
    uses=[f"theorem1.volume.{name}" for name in sizes],
    case=SPECTRA | {"most": 2},
)
