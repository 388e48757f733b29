"""From estimation to testing: (20) to (22), and Lemma 3, (33) and (34).

The paper leaves the lemma's proof to Jung et al.; the steps here follow its own outline. They hold
of any class and any estimator, in the names of `channel`.
"""

import numpy as np

from kronproof import chain, use
from kronproof.constructions.packing import PackingClass, mp
from kronproof.formulas import find
from kronproof_checks.minimax import channel
from kronproof_checks.minimax.channel import NAMES, UNIFORM, each_member
from kronproof_checks.minimax.setting import at, beside, paper

paper.declare({"D_hat D_l D_rival": "matrix(M, width)"})
general = channel.general.section(
    vars={"apart2": "real", "guess": "random integer", "g": "function(matrix(M, N)) -> integer"}
    | {"loss": "random real", "losses": "random real[1..count]"},
    case={"apart2": 4, "guess": 1, "g": "Lambda(1, (y, matrix(1, 1)))", "loss": 0, "losses": [0]},
)
ours = general.section(provenance="ours").claim

paper.definition("20", "The aim: members 2√(γε) apart, whose divergences are at most α_L.")
paper.definition("21", "l̂ is the index of the member nearest to D̂.")
paper.claim(
    "21.correct",
    "norm(D_hat - D_l) < norm(D_hat - D_rival)",
    given=[
        "gamma > 0",
        "norm(D_l - D_rival) >= 2*sqrt(gamma*target)",
        "norm(D_hat - D_l) < sqrt(gamma*target)",
    ],
    vars={"gamma": "real"},
)


def detector(D_hat: str) -> str:
    """The member that is within half the separation of D̂, where there is one: (21) there."""
    return f"Max(If(norm({D_hat} - Ds[l])^2 < apart2/4, l, 1), (l, 1, count))"


SEPARATED = ["apart2 > 0", channel.each_pair(f"i == j or {channel.DISTANCE2} >= apart2")]
ours(
    "21.rival",
    "norm(D_hat - D_rival)^2 >= apart2/4",
    given=["norm(D_l - D_rival)^2 >= apart2", "norm(D_hat - D_l)^2 < apart2/4"],
    case={"D_rival": [[-1]]},
)
rivals = use("21.rival", D_l="Ds[n]", D_rival="Ds[l]", for_all=channel.EACH_MEMBER)
ours(
    "21.detector",
    f"{detector('D_hat')} == n or not norm(D_hat - Ds[n])^2 < apart2/4",
    given=["1 <= n <= count", *SEPARATED],
    uses=[rivals, *beside("21.correct")],
)
ours(
    "21.markov",
    "Prob(J != guess) <= 4*q/apart2",
    given=["apart2 > 0", "loss >= 0", "guess == J or loss >= apart2/4", "Mean(loss) <= q"],
)
LOSS, GUESS = "norm(f(Y) - Ds[J])^2", detector("f(Y)")
general.claim(
    "21.reduction",
    f"Prob(J != {GUESS}) <= 4*q/apart2",
    given=[UNIFORM[0], *SEPARATED, f"Mean({LOSS}) <= q"],
    uses=[use("21.detector", D_hat="f(Y)", n="J"), use("21.markov", guess=GUESS, loss=LOSS)],
    note="Markov's inequality ties the detector's error to the estimator's.",
)
ours("22.nats", "(1 - Prob(J != g(Y)))*log(count) <= MI(J; Y) + log(2)", given=UNIFORM)
FANO_22 = "(1 - Prob(J != g(Y)))*log2(count) - 1 <= MI(J; Y)/log(2)"
general.claim("22", FANO_22, given=UNIFORM, uses=["22.nats"], note="g is any detector.")
general.claim(
    "22.side",
    "MI(J; Y) <= MI(J; Y | T)",
    given=[UNIFORM[0], "independent(J, T)"],
    note="The paper takes this from Lemma A.1 of Jung, Eldar and Görtz (2016).",
)
ours(
    "20.average",
    chain("Mean(losses[J])").eq("Sum(Prob(J == l)*Mean(losses[l]), (l, 1, count))").le("q"),
    given=[*UNIFORM, *map(each_member, ("independent(J, losses[l])", "Mean(losses[l]) <= q"))],
)
Y = "Ds[J]*X + W"
ours(
    "34.general",
    f"{channel.INFORMATION} >= (1 - 4*q/apart2)*log(count) - log(2)",
    given=[*channel.INDEX, *SEPARATED, *channel.ACHIEVES],
    uses=[
        use("20.average", {"losses[l]": channel.error("Ds[l]")}),
        *(use("21.reduction", Y=Y), use("22.side", Y=Y), *beside("22")),
        use("22.nats", Y=Y, g=f"Lambda({detector('f(y)')}, (y, matrix(M, N)))"),
    ],
)

# At the paper's class. The infimum ε* need not be attained, so the error comes down to it.
in_the_ball = channel.of_the_class.section(given=["radius2 < r^2", "closest2 > 0"])
in_the_ball.claim(
    "34.above",
    "information >= (1 - 4*target/closest2)*log(L) - log(2)",
    given=["risk < target"],
    uses=[
        *("20.drawn", "86.inside", "86.indexed", at("19.class", NAMES)),
        at("34.general", NAMES, q="target", apart2="closest2"),
    ],
)
FANO = "(1 - 4*risk/closest2)*log(L) - log(2)"
JUST_ABOVE = f"risk + closest2*({FANO} - information)/(4*log(L) + 4)"
in_the_ball.claim("34.infimum", f"information >= {FANO}", uses=[use("34.above", target=JUST_ABOVE)])

paper.definition("33", "Any two members are 8ε apart in squared norm.")
BOUND_34 = "information/log(2) >= log2(L)/2 - 1"
HYPOTHESES = ["risk <= target", "closest2 >= 8*target"]
paper.claim("34", BOUND_34, given=HYPOTHESES, uses=["34.infimum"])


@paper.check("lemma3", states=BOUND_34, given=HYPOTHESES, uses=["34"], headline="Lemma 3")
def far_from_the_reference() -> None:
    """Lemma 3, at r = 0.01, σ = 100 and N = 1, for a class that lies outside the neighbourhood."""
    far = PackingClass.build([(4, 8)] * 2, r=10, eps=10, t="0.9", c1="0.14", seed=0)
    achievable = mp.mpf("0.01") ** 2  # by answering D₀, whatever the data
    if far.squared_distances()[np.triu_indices(far.size, 1)].min() >= 8 * achievable:
        nats = far.divergences([np.eye(8, dtype=int)] * 2, samples=1, sigma=100).mean()  # (104)
        held, claimed = float(nats / mp.ln2), float(find("minimax:lemma3").at(L=far.size))
        assert held >= claimed, f"{far.size} members carry under {held:.2g} bits, not {claimed:g}"


# Errata and repairs.
INSIDE = [*HYPOTHESES, "radius2 < r^2"]
paper.erratum(
    "21", "The detector is printed as a minimum, where the arg min is meant.", kind="typo"
)
paper.erratum(
    "34",
    "The minimax risk speaks only of 𝒳(D₀, r), and the lemma lets the class lie anywhere in 𝒟.",
    kind="gap",
    witness={"r": "0.01", "radius2": 1, "risk": "0.00005", "target": "0.0001", "L": 8},
    given=INSIDE,
)
paper.erratum(
    "lemma3",
    "Lemma 3, which the paper takes from Jung et al., prints 𝒟 for 𝒳(D₀, r). Section II-A defines "
    "the class inside 𝒳(D₀, r), and the class to which the paper applies the lemma lies there. "
    "Read so, it is true.",
    repair="information >= log(L)/2 - log(2)",
    given=INSIDE,
)
