"""Lemma 1, (11): the mutual information bounds the capacity. The paper gives no proof.

`classes` holds the entries of all L pairs (A, B). `drawn` is B ⊗ A for the pair that `label` picks,
which is all that the signal knows of it. Nothing is asked of the prior, nor of the classifier.
"""

from sympy import Eq, Symbol, floor, log

from kronproof import use
from kronproof.formulas import classification_capacity as formulas
from kronproof.formulas.classification_symbols import M
from kronproof_checks.classification.setting import Case, L, paper

paper.declare(
    label="random integer",
    classes="random vector(L*(m1*n1 + m2*n2))",
    drawn="random matrix(m1*m2, n1*n2)",
    signal="random vector(m1*m2)",
    decode="function(vector(m1*m2), vector(L*(m1*n1 + m2*n2))) -> integer",
)
rho = Symbol("rho", nonnegative=True)
mean_error = paper.let("mean_error", "Prob(decode(signal, classes) != label)")
bits = paper.let("bits", "MI(drawn; signal)/log(2)")

UNIFORM = ["1 <= label <= L", "All(Prob(label == k) == 1/L, (k, 1, L))"]
UNIFORM.append("independent(label, classes)")
CHANNEL = ["markov_chain(vstack(label, classes), drawn, signal)", "finite_MI(drawn, signal)"]
CASE: Case = dict.fromkeys(("m1", "m2", "n1", "n2", "rho"), 1) | {"L": 2, "classes": [[1]] * 4}
CASE |= {"label": "Table([1/2, 1/2], [1, 2])", "drawn": [[1]], "signal": [[0]]}
CASE["decode"] = "Lambda(1, (y, vector(1)), (c, vector(4)))"

count = Eq(L, floor(2 ** (rho * M)))
paper.claim(
    "lemma1.bits", log(L, 2) >= rho * M - 1, given=[2 ** (rho * M) <= 2 * L], provenance="ours"
)
paper.claim(
    "lemma1.fano",
    "(1 - mean_error)*log(L) <= MI(label; signal | classes) + log(2)",
    given=UNIFORM,
    case=CASE,
    provenance="ours",
)
paper.claim(
    "lemma1.processing",
    "MI(label; signal | classes) <= MI(drawn; signal)",
    given=[UNIFORM[0], *CHANNEL],
    uses=[
        use("textbook.processing", {"U": "vstack(label, classes)", "V": "drawn", "Y": "signal"}),
        use("textbook.chain", {"J": "label", "W": "classes", "Y": "signal"}),
        use("textbook.nonnegative", {"W": "classes", "Y": "signal"}),
    ],
    case=CASE,
    provenance="ours",
)
wrong, told = Symbol("wrong", nonnegative=True), Symbol("told", real=True)


def rate_bound(error: Symbol, information: Symbol) -> object:
    return rho <= information / M + rho * error + 2 / M


paper.claim(
    "lemma1.rate",
    rate_bound(wrong, told),
    given=[count, wrong <= 1, (1 - wrong) * log(L) <= (told + 1) * log(2)],
    uses=["10", "lemma1.bits"],
    provenance="ours",
)
paper.claim(
    "lemma1.finite",
    rate_bound(mean_error, bits),
    given=[count, *UNIFORM, *CHANNEL],
    uses=["lemma1.fano", "lemma1.processing", use("lemma1.rate", {wrong: mean_error, told: bits})],
    case=CASE,
    provenance="ours",
)
slack = Symbol("epsilon", positive=True)
paper.claim(
    "lemma1",
    rho <= formulas.lemma1.expression.xreplace({formulas.information: bits}) + slack,
    given=[count, *UNIFORM, *CHANNEL, rho * mean_error <= slack / 2, slack / 2 >= 2 / M],
    uses=["lemma1.finite"],
    case=CASE | {"epsilon": 4},
    provenance="reconstructed",
    headline="Lemma 1",
    note="This is the limit, written out for any ε: it holds once the error is small enough and "
    "the sizes are large enough.",
)
