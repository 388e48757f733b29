"""Lemma 2, (12) and (13): the Bhattacharyya bound."""

from sympy import Ne

from kronproof import chain
from kronproof.formulas import classification_error as formulas
from kronproof.formulas.classification_symbols import M
from kronproof.matrices import det, matrix, psd, trace, vector
from kronproof_checks.classification.setting import at, paper

shift, average = vector("shift", M), matrix("average", M, M)  # μ₁ − μ₂ and (Σ₁ + Σ₂)/2
paper.erratum(
    paper.claim(
        "12",
        trace(shift * average.inv() * shift) >= 0,
        given=[psd(average), Ne(det(average), 0)],
        note="The term of the means. The paper's classes have mean zero, so nothing rests on it.",
    ),
    "The first factor μ₁ − μ₂ in (12) lacks its transpose.",
    kind="typo",
    witness={"m1": 2, "m2": 1, "shift": [[1], [0]], "average": [[1, 0], [0, 1]]},
    repair=trace(shift.T * average.inv() * shift) >= 0,
)

# Two equally likely classes. The maximum-likelihood rule errs with probability ½∫min(p_i, p_j).
paper.declare({"y_i y_j": "random vector(m1*m2)", "mu_i mu_j": "vector(m1*m2)"})
paper.declare({"Sigma_i Sigma_j": "matrix(m1*m2, m1*m2)"})
paper.let("P_pair", "(1 - TV(y_i, y_j))/2")
DEFINITE = ["pd(Sigma_i)", "pd(Sigma_j)"]
CENTRED = [*DEFINITE, "y_i ~ Normal(0, Sigma_i)", "y_j ~ Normal(0, Sigma_j)"]
DETERMINANTS = {"det_i": "det(Sigma_i)", "det_j": "det(Sigma_j)"}
DETERMINANTS["det_mean"] = "det((Sigma_i + Sigma_j)/2)"

SEPARATION = "inner(mu_i - mu_j, inverse((Sigma_i + Sigma_j)/2)*(mu_i - mu_j))"
SHIFT = "inner(mu_i - mu_j, inverse(Sigma_i + Sigma_j)*(mu_i - mu_j))"
AFFINITY = f"(det(Sigma_i)*det(Sigma_j))^(1/4)/sqrt({DETERMINANTS['det_mean']})*exp(-{SHIFT}/4)"
paper.claim(
    "lemma2",
    chain("P_pair")
    .le("affinity(y_i, y_j)/2")
    .eq(f"{AFFINITY}/2")
    .eq(at(formulas.lemma2.expression, DETERMINANTS | {"separation": SEPARATION})),
    given=[*DEFINITE, "y_i ~ Normal(mu_i, Sigma_i)", "y_j ~ Normal(mu_j, Sigma_j)"],
    note="The paper cites it from its [36].",
)
