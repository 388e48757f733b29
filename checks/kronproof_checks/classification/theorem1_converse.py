"""Theorem 1, the converse: the error between two classes falls no faster than σ^(r − N)."""

from sympy import Eq, Expr, Min, exp, log, symbols

from kronproof import All, use
from kronproof.formulas import classification_error as formulas
from kronproof.formulas.classification_error import det_i, det_j, det_mean
from kronproof.formulas.classification_symbols import M, N, l, sigma
from kronproof.formulas.classification_symbols import joint_rank as r
from kronproof_checks.classification.lemma2 import CENTRED, DETERMINANTS
from kronproof_checks.classification.setting import at, ours, paper
from kronproof_checks.classification.textbook import NORMAL_PAIR, log_ratio, vectors
from kronproof_checks.classification.theorem1 import V_i, V_ij, V_j, by_eigenvalues, volumes
from kronproof_checks.classification.theorem1_upper import halves_above, least

paper.cited(
    "theorem1.tight",
    "The paper's [36], for the Bhattacharyya bound being exponentially tight",
    note="This records the paper's appeal, for classes of equal rank. Nothing here rests on it.",
)

# A direct converse, from the overlap of two normal densities.
converse, normals = ours.section("theorem1"), vectors.section("theorem1")
OVERLAP, RATIO = f"Min(1, exp({log_ratio('U')}))", f"exp({log_ratio('w')})"
normals.claim(
    ".overlap",
    f"integrable({OVERLAP}) and 1 - TV(U, V) == Mean({OVERLAP})",
    given=NORMAL_PAIR,
    uses=["textbook.density", use("textbook.scheffe", f=f"Lambda({RATIO}, (w, vector(rows)))")],
)
PEAK, SUM = "exp(Min(0, log(det(S)) - log(det(T)))/2)", "det(I(rows) + S*inverse(T))"
definite = normals.section(given=NORMAL_PAIR[:2])
definite.claim(".under", f"{PEAK}*exp(-inner(w, inverse(T)*w)/2) <= Min(1, {RATIO})")
normals.claim(
    ".mass",
    f"{SUM} > 0 and 1 - TV(U, V) >= {PEAK}*exp(-log({SUM})/2)",
    given=NORMAL_PAIR,
    uses=[".overlap", use(".under", w="U"), use("textbook.laplace", T="inverse(T)")],
)
normals.claim(".det_product", "det(S*T) == det(S)*det(T)")
multiplied = use(".det_product", S="I(rows) + S*inverse(T)")
definite.claim(".sum", f"{SUM}*det(T) == 2^rows*det((S + T)/2)", uses=[multiplied])
integral = (Min(log(det_i), log(det_j)) - log(det_mean) - (M + 2) * log(2)) / 2
det_sum, most = symbols("det_sum most", positive=True)  # `most` is above each λ_ij, for every pair
converse.claim(
    ".level",
    Eq(exp(Min(0, log(det_i) - log(det_j)) / 2) * exp(-log(det_sum) / 2), 2 * exp(integral)),
    given=[Eq(det_sum * det_j, 2**M * det_mean)],
)
CLASSES = {"S": "Sigma_i", "T": "Sigma_j", "rows": "m1*m2"}
level = use(".level", DETERMINANTS, det_sum=at(SUM, CLASSES))
converse.claim(
    ".integral",
    f"P_pair >= exp({at(integral, DETERMINANTS)})",
    given=CENTRED,
    uses=[use(".mass", CLASSES, U="y_i", V="y_j"), use(".sum", CLASSES), level],
)


def log_lower(joint: Expr) -> Expr:
    """The logarithm of 2^(−M/2 − 1) σ^(joint − N) √(least^N / most^joint)."""
    return (joint - N) * log(sigma) + (N * log(least) - joint * log(most) - (M + 2) * log(2)) / 2


above_i, above_j = (All(x[l] >= least, (l, 1, N)) for x in (formulas.lambda_i, formulas.lambda_j))
between = [sigma**2 <= least, halves_above, All(formulas.lambda_ij[l] <= most, (l, 1, r))]
converse.claim(".volume.i", log(volumes[V_i]) >= N * log(least), given=[above_i])
converse.claim(".volume.j", log(volumes[V_j]) >= N * log(least), given=[above_j])
converse.claim(".volume.ij", log(volumes[V_ij]) <= r * log(most), given=between)
converse.claim(
    ".volumes",
    integral >= log_lower(r),
    given=[above_i, above_j, *between, *by_eigenvalues],
    uses=[".volume.i", ".volume.j", ".volume.ij"],
    case={"m1 m2 n1 n2 r sigma least": 1, "lambda_i lambda_j": [1], "lambda_ij": [2]}
    | {"det_i det_j det_mean most": 2},
)
