"""From estimation to testing: (19) to (22), and Lemma 3, (33) and (34).

The paper leaves the lemma's proof to Jung et al.; the steps here follow its own outline.
"""

import numpy as np
from sympy import Symbol, log, sqrt, symbols

from kronproof import library
from kronproof.constructions.packing import PackingClass, mp
from kronproof.formulas import minimax_general as general
from kronproof.formulas.minimax_symbols import r
from kronproof.matrices import matrix, norm
from kronproof_checks.minimax.setting import L, closest2, information, paper, radius2, risk, target

mse = paper.opaque("class_mse", "E‖D̂ − D_l‖², for l uniform and D̂ as in (19)", nonnegative=True)
stray = paper.opaque("P_stray", "P(‖D̂ − D_l‖² ≥ 2ε)", nonnegative=True)
wrong = paper.opaque("P_wrong", "P(l̂ ≠ l)", nonnegative=True)
plain = paper.opaque(library.Nats("plain_information", nonnegative=True), "I(Y; l), in nats")

achieved = paper.definition(
    "19",
    "ε* is the infimum of the worst mean squared error in 𝒳(D₀, r): above it, some D̂ does as well.",
    states=mse <= target,
    given=[risk < target, radius2 < r**2],
)
paper.definition("20", "The aim: members 2√(γε) apart, whose divergences are at most α_L.")
detector = paper.definition("21", "l̂ is the index of the member nearest to D̂.")
paper.erratum(
    detector, "The detector is printed as a minimum, where the arg min is meant.", kind="typo"
)

height, width = symbols("height width", integer=True, positive=True)  # m and p
estimate, member, rival = (matrix(name, height, width) for name in ("D_hat", "D_l", "D_rival"))
gamma = Symbol("gamma", positive=True)
nearest = paper.claim(
    "21.correct",
    norm(estimate - member) < norm(estimate - rival),
    given=[
        norm(member - rival) >= 2 * sqrt(gamma * target),
        norm(estimate - member) < sqrt(gamma * target),
    ],
)

fano = paper.claim(
    "22",
    (1 - wrong) * log(L, 2) - 1 <= plain / log(2),
    given=[L >= 2],
    uses=[library.fano(information=plain, error=wrong, hypotheses=L)],
)
conditioning = paper.cited(
    "22.side", "Jung, Eldar and Görtz (2016), Lemma A.1", states=plain <= information
)

separated = closest2 >= 8 * target
paper.definition("33", "Any two members are 8ε apart in squared norm.")
inclusion = paper.cited(
    "lemma3.detector",
    "An event is no more likely than one that it implies",
    states=wrong <= stray,
    given=[separated],
    uses=[nearest],
)
markov = library.markov(tail=stray, mean=mse, threshold=2 * target, least=0)
as_printed = [risk <= target, separated]
inside = [risk < target, separated, radius2 < r**2]
bound = paper.claim(
    "34",
    general.lemma3.statement,
    given=as_printed,
    uses=[achieved, markov, inclusion, fano, conditioning],
)
paper.erratum(
    bound,
    "The minimax risk speaks only of 𝒳(D₀, r), and the lemma lets the class lie anywhere in 𝒟. "
    "The repair also takes ε above ε*, since an infimum need not be attained.",
    kind="gap",
    witness={r: "0.01", radius2: 1, risk: "0.00005", target: "0.0001", L: 8},
    given=inside,
)


@paper.check(
    "lemma3",
    "Lemma 3, at r = 0.01, σ = 100 and N = 1, for a class that lies outside the neighbourhood.",
    states=general.lemma3.statement,
    given=as_printed,
    uses=[bound],
    headline="Lemma 3",
)
def far_from_the_reference() -> None:
    far = PackingClass.build([(4, 8)] * 2, r=10, eps=10, t="0.9", c1="0.14", seed=0)
    achievable = mp.mpf("0.01") ** 2  # by answering D₀, whatever the data
    if far.squared_distances()[np.triu_indices(far.size, 1)].min() >= 8 * achievable:
        nats = far.divergences([np.eye(8, dtype=int)] * 2, samples=1, sigma=100).mean()  # (104)
        held, claimed = float(nats / mp.ln2), float(general.lemma3.at(L=far.size))
        assert held >= claimed, f"{far.size} members carry under {held:.2g} bits, not {claimed:g}"


lemma3 = paper["lemma3"]
lemma3_repaired = paper.erratum(
    lemma3,
    "Lemma 3 is false for a class outside 𝒳(D₀, r). The theorems apply it only to one inside.",
    repair=general.lemma3_repaired.statement,
    given=inside,
)
