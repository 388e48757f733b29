"""Theorem 1, (23) to (25): from two classes to L of them.

`y[k]` is a signal of class k, and `guess` is the classifier.
"""

from kronproof import Use, chain, use
from kronproof_checks.classification.setting import DRAW, at, ours
from kronproof_checks.classification.textbook import log_ratio
from kronproof_checks.classification.theorem1_converse import log_lower
from kronproof_checks.classification.theorem1_pair import noisy, of_a_class, r_star, within
from kronproof_checks.classification.theorem1_upper import log_upper

classes = ours.section(
    "theorem1",
    vars={"S": "matrix(m1*m2, m1*m2, (k, 1, L))", "w": "vector(m1*m2)", "i j a b": "integer"}
    | {"y": "random vector(m1*m2, (k, 1, L))", "guess": "function(vector(m1*m2)) -> integer"},
    case={"m1 m2 n1 n2 r_star sigma least i a": 1, "L j b most": 2, "S": [[[1]]] * 2, "w": [[1]]}
    | {"y": [[[f"sqrt(2)*{DRAW.format(1)}"]]] * 2, "guess": "Lambda(1, (w, vector(1)))"},
)
P_E = "Sum(Prob(guess(y[k]) != k), (k, 1, L))/L"  # (6)
INDICES, TWO = ["1 <= i <= L", "1 <= j <= L"], ["1 <= a < b <= L"]


def for_classes(fact: str) -> str:
    return f"All({fact}, (k, 1, L))"


def for_pairs(fact: str) -> str:
    return f"All(All({fact}, (j, 1, L)), (i, 1, L))"


# The union bound. A class is taken for another only where that has the greater density.
numbers = classes.section(
    vars={"picked": "random integer", "odds": "random real", "level": "real"}
    | {"share": "real[1..L]", "low high": "real[1..L, 1..L]"}
)
LIKELIER = "Prob(picked == j) <= Mean(Min(1, exp(odds)))"
numbers.claim("23.likelier", LIKELIER, given=["picked != j or odds >= 0"])
numbers.claim("23.whole", "Sum(Prob(picked == j), (j, 1, L)) == 1", given=["1 <= picked <= L"])
OTHERS = ["1 <= i <= L", "level >= 0", "All(i == j or share[j] <= level, (j, 1, L))"]
numbers.claim(
    "23.shares",
    chain("Sum(share[j], (j, 1, L))")
    .le("Sum(If(j == i, share[i], 0) + level, (j, 1, L))")
    .eq("share[i] + L*level"),
    given=OTHERS,
)
numbers.claim(
    "23.union",
    "Prob(picked != i) <= L*level",
    given=["1 <= picked <= L", *(x.replace("share[j]", "Prob(picked == j)") for x in OTHERS)],
    uses=["23.whole", use("23.shares", {"share[j]": "Prob(picked == j)"})],
)
numbers.claim(
    ".one_pair",
    "low[a, b] <= high[a, b]",
    given=[for_pairs("i == j or low[i, j] <= high[i, j]"), "1 <= a <= L", "1 <= b <= L", "a != b"],
)

# First for any covariances S[k] + σ²I, where each S[k] has rank N.
JOINT = "Max(1, rank(S[i] + S[j]))"  # the rank, written so that it is plainly an index
OF_PAIRS = ["r_star <= rank(S[i] + S[j])", *within("S[i] + S[j]", JOINT)]
SEMIDEFINITE, RANK, SMALLEST, SIGNALS = map(for_classes, of_a_class("S[k]", "y[k]"))
APART, *WITHIN = (for_pairs(f"i == j or {fact}") for fact in OF_PAIRS)
RANKED = ["n1*n2 <= m1*m2", "n1*n2 <= r_star", SEMIDEFINITE, RANK, APART]
CLASSES = [*RANKED, "sigma^2 <= least", SMALLEST, *WITHIN, SIGNALS]
ABOVE, BELOW = f"exp({log_upper(r_star)})", f"exp({log_lower(r_star)})"


def at_classes(bound: str, a: str, b: str, rank: str) -> list[Use]:
    """A bound for two classes, at classes a and b, with what the hypotheses say of that pair."""
    sides = (dict(zip(("low[i, j]", "high[i, j]"), x.split(" <= "), strict=True)) for x in OF_PAIRS)
    two = use(bound, S_i=f"S[{a}]", S_j=f"S[{b}]", y_i=f"y[{a}]", y_j=f"y[{b}]", r=rank)
    return [*(use(".one_pair", x, a=a, b=b) for x in sides), two]


# The classifier picks a class of greatest density.
TWO_CLASSES = {"S": noisy("S[i]"), "T": noisy("S[j]"), "rows": "m1*m2"}
SCORES = (f"inner(w, inverse({x})*w) + log(det({x}))" for x in (noisy("S[i]"), noisy("S[j]")))
BEST = for_pairs(f"guess(w) != i or {' <= '.join(SCORES)}")
LIKELIEST, DEFINITE = f"ForAll(1 <= guess(w) <= L and {BEST}, w)", for_classes(f"pd{noisy('S[k]')}")
classes.claim(
    "23.rule",
    f"1 <= guess(w) <= L and (guess(w) != j or {at(log_ratio('w'), TWO_CLASSES)} >= 0)",
    given=[DEFINITE, LIKELIEST, *INDICES],
)
likelier = use("23.likelier", picked="guess(y[i])", odds=at(log_ratio("y[i]"), TWO_CLASSES))
classes.claim(
    "23.mistaken",
    "Prob(guess(y[i]) == j) <= 1 - TV(y[i], y[j])",
    given=[DEFINITE, SIGNALS, LIKELIEST, *INDICES],
    uses=[use("23.rule", w="y[i]"), use(".overlap", TWO_CLASSES, U="y[i]", V="y[j]"), likelier],
)
likeliest = classes.section(given=[*CLASSES, LIKELIEST])
likeliest.claim(
    "23.pair",
    f"Prob(guess(y[i]) == j) <= 2*{ABOVE}",
    given=[*INDICES, "i != j"],
    uses=["23.mistaken", *at_classes(".pair.upper", "i", "j", JOINT)],
)
likeliest.claim(
    "23.class",
    f"Prob(guess(y[i]) != i) <= 2*L*{ABOVE}",
    given=INDICES[:1],
    uses=[
        *(use("23.rule", w="y[i]", j="i"), use("23.pair", for_all=("j", 1, "L"))),
        use("23.union", picked="guess(y[i])", level=f"2*{ABOVE}"),
    ],
)
likeliest.claim(
    ".upper",
    f"{P_E} <= 2*L*{ABOVE}",
    uses=[use("23.class", i="k", for_all=("k", 1, "L"))],
    provenance="reconstructed",
    note="(23) to (25): the diversity order is at least r* − N.",
)

# The converse holds for every classifier. Classes a and b are a pair of least rank.
SHARES = [*TWO, for_classes("share[k] >= 0")]
numbers.claim(".two_terms", "Sum(share[k], (k, 1, L)) >= share[a] + share[b]", given=SHARES)
two_terms = use(".two_terms", {"share[k]": "Prob(guess(y[k]) != k)"})
classes.claim(
    ".two_classes",
    chain(P_E)
    .ge("(Prob(guess(y[a]) != a) + Prob(guess(y[b]) != b))/L", uses=[two_terms])
    .ge("2*((1 - TV(y[a], y[b]))/2)/L"),
    given=TWO,
    note="So the union bound is exponentially tight, as the paper says.",
)
classes.claim(
    ".lower",
    f"2*{BELOW}/L <= {P_E}",
    given=[*CLASSES, *TWO, "rank(S[a] + S[b]) == r_star"],
    uses=[".two_classes", *at_classes(".pair.lower", "a", "b", "rank(S[a] + S[b])")],
)
