"""Theorem 1, (23) to (25): from two classes to L of them.

`y[k]` is a signal of class k, and `guess` is the classifier.
"""

from functools import partial

from kronproof import Use, chain, use
from kronproof_checks.classification.setting import DRAW, Case, at, paper
from kronproof_checks.classification.textbook import log_ratio
from kronproof_checks.classification.theorem1_converse import log_lower
from kronproof_checks.classification.theorem1_pair import noisy, of_a_class, r_star, within
from kronproof_checks.classification.theorem1_upper import log_upper

TYPES = {"S": "matrix(m1*m2, m1*m2, (k, 1, L))", "w": "vector(m1*m2)", "level": "real"}
TYPES |= dict.fromkeys("ijab", "integer") | {"miss": "real[1..L]"}
TYPES |= {"y": "random vector(m1*m2, (k, 1, L))", "guess": "function(vector(m1*m2)) -> integer"}
CASE: Case = dict.fromkeys(("m1", "m2", "n1", "n2", "r_star", "sigma", "least", "i", "a"), 1)
CASE |= dict.fromkeys("Ljb", 2) | {"S": [[[1]]] * 2, "most": 2, "w": [[1]]}
CASE |= {"y": [[[f"sqrt(2)*{DRAW.format(1)}"]]] * 2, "guess": "Lambda(1, (w, vector(1)))"}
claim = partial(paper.claim, vars=TYPES, case=CASE, provenance="ours")

P_E = "Sum(Prob(guess(y[k]) != k), (k, 1, L))/L"  # (6)


def for_classes(fact: str) -> str:
    return f"All({fact}, (k, 1, L))"


def for_pairs(fact: str) -> str:
    return f"All(All({fact}, (j, 1, L)), (i, 1, L))"


def most_likely(covariance: str) -> str:
    """That `guess` picks a class of greatest density. `{}` in the covariance is the class."""
    own, other = (covariance.format(k) for k in "ij")
    first, second = (f"inner(w, inverse({x})*w) + log(det({x}))" for x in (own, other))
    return f"ForAll(1 <= guess(w) <= L and {for_pairs(f'guess(w) != i or {first} <= {second}')}, w)"


def pair_error(i: str, j: str) -> str:
    return f"(1 - TV(y[{i}], y[{j}]))/2"


# The union bound. A class is taken for another only where that has the greater density.
NUMBERS = {"picked": "random integer", "odds": "random real", "share": "real[1..L]"}
on_numbers = partial(paper.claim, vars=TYPES | NUMBERS, provenance="ours")
on_numbers(
    "23.likelier",
    "Prob(picked == j) <= Mean(Min(1, exp(odds)))",
    given=["picked != j or odds >= 0"],
)
on_numbers(
    "23.shares",
    chain("Sum(share[j], (j, 1, L))")
    .le("Sum(If(j == i, share[i], 0) + level, (j, 1, L))")
    .eq("share[i] + L*level"),
    given=["1 <= i <= L", "level >= 0", "All(i == j or share[j] <= level, (j, 1, L))"],
)
on_numbers("23.whole", "Sum(Prob(picked == j), (j, 1, L)) == 1", given=["1 <= picked <= L"])
on_numbers(
    "23.union",
    "Prob(picked != i) <= L*level",
    given=[
        *("1 <= picked <= L", "1 <= i <= L", "level >= 0"),
        "All(i == j or Prob(picked == j) <= level, (j, 1, L))",
    ],
    uses=["23.whole", use("23.shares", {"share[j]": "Prob(picked == j)"})],
)

# First for any covariances S[k] + σ²I, where each S[k] has rank N.
JOINT = "Max(1, rank(S[i] + S[j]))"  # the rank, written so that it is plainly an index
OF_PAIRS = ["r_star <= rank(S[i] + S[j])", *within("S[i] + S[j]", JOINT)]
SEMIDEFINITE, RANK, SMALLEST, SIGNALS = map(for_classes, of_a_class("S[k]", "y[k]"))
APART, *WITHIN = (for_pairs(f"i == j or {fact}") for fact in OF_PAIRS)
RANKED = ["n1*n2 <= m1*m2", "n1*n2 <= r_star", SEMIDEFINITE, RANK, APART]
CLASSES = [*RANKED, "sigma^2 <= least", SMALLEST, *WITHIN, SIGNALS]
ABOVE, BELOW = f"exp({log_upper(r_star)})", f"exp({log_lower(r_star)})"


paper.claim(
    "theorem1.one_pair",
    "low[a, b] <= high[a, b]",
    given=[for_pairs("i == j or low[i, j] <= high[i, j]"), "1 <= a <= L", "1 <= b <= L", "a != b"],
    vars=TYPES | dict.fromkeys(("low", "high"), "real[1..L, 1..L]"),
    provenance="ours",
)


def at_classes(bound: str, a: str, b: str, rank: str) -> list[Use]:
    """A bound for two classes, at classes a and b, with what the hypotheses say of that pair."""
    sides = (dict(zip(("low[i, j]", "high[i, j]"), x.split(" <= "), strict=True)) for x in OF_PAIRS)
    two = {"S_i": f"S[{a}]", "S_j": f"S[{b}]", "y_i": f"y[{a}]", "y_j": f"y[{b}]", "r": rank}
    return [*(use("theorem1.one_pair", x | {"a": a, "b": b}) for x in sides), use(bound, two)]


LIKELIEST = most_likely(noisy("S[{}]"))
TWO_CLASSES = {"S": noisy("S[i]"), "T": noisy("S[j]"), "rows": "m1*m2"}
INDICES = ["1 <= i <= L", "1 <= j <= L"]
DEFINITE = for_classes(f"pd{noisy('S[k]')}")
claim("23.definite", DEFINITE, given=[SEMIDEFINITE])
claim(
    "23.rule",
    f"1 <= guess(w) <= L and (guess(w) != j or {at(log_ratio('w'), TWO_CLASSES)} >= 0)",
    given=[DEFINITE, LIKELIEST, *INDICES],
)
claim(
    "23.mistaken",
    "Prob(guess(y[i]) == j) <= 1 - TV(y[i], y[j])",
    given=[DEFINITE, SIGNALS, LIKELIEST, *INDICES],
    uses=[
        use("23.rule", {"w": "y[i]"}),
        use("theorem1.overlap", TWO_CLASSES | {"U": "y[i]", "V": "y[j]"}),
        use("23.likelier", {"picked": "guess(y[i])", "odds": at(log_ratio("y[i]"), TWO_CLASSES)}),
    ],
)
claim(
    "23.pair",
    f"Prob(guess(y[i]) == j) <= 2*{ABOVE}",
    given=[*CLASSES, LIKELIEST, *INDICES, "i != j"],
    uses=["23.definite", "23.mistaken", *at_classes("theorem1.pair.upper", "i", "j", JOINT)],
)
claim(
    "23.class",
    f"Prob(guess(y[i]) != i) <= 2*L*{ABOVE}",
    given=[*CLASSES, LIKELIEST, INDICES[0]],
    uses=[
        *("23.definite", use("23.rule", {"w": "y[i]", "j": "i"})),
        use("23.pair", for_all=("j", 1, "L")),
        use("23.union", {"picked": "guess(y[i])", "level": f"2*{ABOVE}"}),
    ],
)
claim(
    "theorem1.upper",
    f"{P_E} <= 2*L*{ABOVE}",
    given=[*CLASSES, LIKELIEST],
    uses=[use("23.class", {"i": "k"}, for_all=("k", 1, "L"))],
    provenance="reconstructed",
    note="(23) to (25): the diversity order is at least r* − N.",
)

# The converse holds for every classifier. Classes a and b are a pair of least rank.
TWO = ["1 <= a < b <= L"]
claim(
    "theorem1.two_terms",
    "Sum(miss[k], (k, 1, L)) >= miss[a] + miss[b]",
    given=[*TWO, for_classes("miss[k] >= 0")],
    case=CASE | {"miss": [0, 0]},
)
claim(
    "theorem1.two_classes",
    chain(P_E)
    .ge(
        "(Prob(guess(y[a]) != a) + Prob(guess(y[b]) != b))/L",
        uses=[use("theorem1.two_terms", {"miss[k]": "Prob(guess(y[k]) != k)"})],
    )
    .ge(f"2*({pair_error('a', 'b')})/L"),
    given=TWO,
    note="So the union bound is exponentially tight, as the paper says.",
)
claim(
    "theorem1.lower",
    f"2*{BELOW}/L <= {P_E}",
    given=[*CLASSES, *TWO, "rank(S[a] + S[b]) == r_star"],
    uses=[
        "theorem1.two_classes",
        *at_classes("theorem1.pair.lower", "a", "b", "rank(S[a] + S[b])"),
    ],
)
