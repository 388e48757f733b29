"""Lemma 1, (11): the mutual information bounds the capacity. The paper gives no proof.

`classes` holds the entries of all L pairs (A, B). `drawn` is B ⊗ A for the pair that `label` picks,
which is all that the signal knows of it. Nothing is asked of the prior, nor of the classifier.
"""

from sympy import Eq, Symbol, floor

from kronproof import use
from kronproof.formulas import classification_capacity as formulas
from kronproof.formulas.classification_symbols import M
from kronproof_checks.classification.setting import Case, L, ours, paper

rho, slack = Symbol("rho", nonnegative=True), Symbol("epsilon", positive=True)
paper.declare(
    rho,
    label="random integer",
    classes="random vector(L*(m1*n1 + m2*n2))",
    drawn="random matrix(m1*m2, n1*n2)",
    signal="random vector(m1*m2)",
    decode="function(vector(m1*m2), vector(L*(m1*n1 + m2*n2))) -> integer",
)
mean_error = paper.let("mean_error", "Prob(decode(signal, classes) != label)")
bits = paper.let("bits", "MI(drawn; signal)/log(2)")

count = Eq(L, floor(2 ** (rho * M)))
UNIFORM = ["1 <= label <= L", "All(Prob(label == k) == 1/L, (k, 1, L))"]
UNIFORM.append("independent(label, classes)")
CHANNEL = ["markov_chain(vstack(label, classes), drawn, signal)", "finite_MI(drawn, signal)"]
CASE: Case = {"m1 m2 n1 n2 rho": 1, "L": 2, "epsilon": 4, "classes": [[1]] * 4}
CASE |= {"label": "Table([1/2, 1/2], [1, 2])", "drawn": [[1]], "signal": [[0]]}
CASE["decode"] = "Lambda(1, (y, vector(1)), (c, vector(4)))"

lemma1 = ours.section("lemma1", case=CASE)
lemma1.claim(".bits", "log(L)/log(2) >= rho*m1*m2 - 1", given=[2 ** (rho * M) <= 2 * L])
FANO = "(1 - mean_error)*log(L) <= MI(label; signal | classes) + log(2)"
lemma1.claim(".fano", FANO, given=UNIFORM)
lemma1.claim(
    ".finite",
    rho <= bits / M + rho * mean_error + 2 / M,
    given=[count, *UNIFORM, *CHANNEL],
    uses=[
        *("10", ".bits", ".fano"),
        use("textbook.processing", U="vstack(label, classes)", V="drawn", Y="signal"),
        use("textbook.chain", J="label", W="classes", Y="signal"),
        use("textbook.nonnegative", W="classes", Y="signal"),
    ],
)
lemma1.claim(
    "lemma1",
    rho <= formulas.lemma1.expression.xreplace({formulas.information: bits}) + slack,
    given=[count, *UNIFORM, *CHANNEL, rho * mean_error <= slack / 2, slack / 2 >= 2 / M],
    uses=[".finite"],
    provenance="reconstructed",
    headline="Lemma 1",
    note="This is the limit, written out for any ε: it holds once the error is small enough and "
    "the sizes are large enough.",
)
