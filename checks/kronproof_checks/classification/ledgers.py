"""The values at which each theorem's ledger is shown. Its rows come from the graph of the proof."""

from sympy import Not

from kronproof import Ledger
from kronproof.formulas.classification_capacity import bounds_cross
from kronproof.formulas.classification_symbols import tall
from kronproof_checks.classification.setting import YALE, paper

# Two planes in space that share a line, and are otherwise at an angle whose cosine is 3/5.
FIRST, SECOND = [[1, 0], [0, 1], [0, 0]], [[1, 0], [0, "3/5"], [0, "4/5"]]
GRAMS = [
    [[1, 0, 0], [0, 1, 0], [0, 0, 0]],
    [[1, 0, 0], [0, "9/25", "12/25"], [0, "12/25", "16/25"]],
]
CLASSES = {"S": GRAMS, "m1": 3, "m2": 1, "n1": 2, "n2": 1, "r_star": 3, "sigma": "0.01"}
CLASSES |= {"least": "1/5", "most": 2}
PLANES = {"n1": 2, "n2": 1, "m1": 3, "m2": 1, "r": 3, "sigma": "0.01", "least": "1/5"}
PLANES |= {"lambda_i": (1, 1), "lambda_j": (1, 1), "lambda_ij": (2, "8/5", "2/5")}
BLOCKS = {"F_i": FIRST, "F_j": SECOND, "shared_basis": [[1], [0], [0]], "T": [["sqrt(2)"]]}
BLOCKS |= {"U_i": [[0], [1], [0]], "U_j": [[0], ["3/5"], ["4/5"]], "cosines": [["3/5"]]}
BLOCKS |= {"J": [[0, 0]], "R_i": [[1]], "R_j": [[1]], "sigma": "0.01"}
ANGLES = {"A_i": FIRST, "A_j": SECOND, "B_i": [[1]], "B_j": [[1]], "cos_A": [[1], ["3/5"]]}
ANGLES |= {"cos_B": [[1]], "cosines": [[1], ["3/5"]], "sigma": "0.01"}

pair = Ledger(paper, "22", at=PLANES)
# Theorem 1 and Corollary 1 give the exact order, which these two bounds enclose.
first = Ledger(paper, "theorem1.upper", at=CLASSES)
converse = Ledger(paper, "theorem1.lower", at=CLASSES | {"a": 1, "b": 2})
second = Ledger(paper, "theorem2.repaired", at=BLOCKS)
orthonormal = Ledger(paper, "theorem2.sharpened", at=ANGLES)

# Both displays of Theorem 3 are lost, so its ledger is that of the exponent.
paper.claim(
    "theorem3.sharpened.gain",
    "2*m1*m2*prelog_exact >= lower",
    given=[*tall, "n1 <= n2", Not(bounds_cross)],
    note="The exact prelog is no less than the reconstructed lower one, where that is a bound.",
)
third = Ledger(paper, "theorem3.sharpened.gain", at=YALE)
