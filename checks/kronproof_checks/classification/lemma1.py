"""Lemma 1, (11): the mutual information bounds the capacity. The paper gives no proof."""

from sympy import Eq, Symbol, floor, log

from kronproof import Bits, library
from kronproof.formulas import classification_capacity as formulas
from kronproof.formulas.classification_symbols import M
from kronproof_checks.classification.setting import L, paper

rho = Symbol("rho", nonnegative=True)
mean_error = paper.opaque("mean_error", "the mean of P_e over the prior", nonnegative=True)
label_information = paper.opaque(Bits("I_label", nonnegative=True), "I(y; l | all the classes)")
information = paper.opaque(formulas.information, "I(y; A, B), in bits")

classes = Eq(L, floor(2 ** (rho * M)))
paper.claim(
    "lemma1.classes", 2 ** (rho * M) <= 2 * L, given=[classes], uses=["10"], provenance="ours"
)
paper.claim(
    "lemma1.bits", log(L, 2) >= rho * M - 1, given=[2 ** (rho * M) <= 2 * L], provenance="ours"
)
paper.cited(
    "lemma1.random_code",
    "Conditioning reduces entropy: h(y | all the classes) ≤ h(y)",
    states=label_information <= information,
    provenance="ours",
)
paper.claim(
    "lemma1",
    rho <= formulas.lemma1.expression + rho * mean_error + 2 / M,
    given=[classes, L >= 2, mean_error <= 1],
    uses=[
        library.fano(information=label_information, error=mean_error, hypotheses=L),
        "lemma1.classes",
        "lemma1.bits",
        "lemma1.random_code",
    ],
    headline="Lemma 1",
    note="At an achievable rate ρ, the last two terms vanish as m → ∞.",
)
