"""Lemmas on the elementary functions, by the operator that each is about."""

from kronproof.kernel.lemmas.lemma import Lemma


def _like_its_argument(op: str, centre: str = "0", value: str = "0", given: str = "True") -> Lemma:
    f = f"{op}(u)"
    cases = (f"u {sign} {centre} and {f} {sign} {value}" for sign in ("<", "==", ">"))
    return Lemma(f"the sign of {op}", " or ".join(cases), given)


def _monotone(op: str, given: str = "True", signs: tuple[str, ...] = ("<", "==", ">")) -> Lemma:
    pairs = zip(("<", "==", ">"), signs, strict=True)
    cases = (f"u {before} v and {op}(u) {after} {op}(v)" for before, after in pairs)
    return Lemma(f"monotonicity of {op}", " or ".join(cases), given)


def _contraction(op: str) -> Lemma:
    return Lemma(f"{op} is 1-Lipschitz", f"Abs({op}(u) - {op}(v)) <= Abs(u - v)")


# Arithmetic knows these of every term that it meets. The parameters are the term's arguments.
BASIC = {
    "sqrt": [Lemma("the square of a root", "sqrt(u) >= 0 and sqrt(u)^2 == u", "u >= 0")],
    "exp": [Lemma("exp is positive", "exp(u) > 0"), _like_its_argument("exp", value="1")],
    "log": [_like_its_argument("log", centre="1", given="u > 0")],
    "log2": [Lemma("the base of log2", "log2(u)*log(2) == log(u)", "u > 0")],
    "sin": [
        Lemma("the range of sin", "-1 <= sin(u) <= 1"),
        Lemma("the first arch of sin", "sin(u) > 0", "0 < u < pi"),
        Lemma("the closed first arch of sin", "sin(u) >= 0", "0 <= u <= pi"),
    ],
    "cos": [
        Lemma("the range of cos", "-1 <= cos(u) <= 1"),
        Lemma("Pythagoras's identity", "sin(u)^2 + cos(u)^2 == 1"),
        Lemma("the arch of cos", "cos(u) > 0", "-pi < 2*u < pi"),
        Lemma("the closed arch of cos", "cos(u) >= 0", "-pi <= 2*u <= pi"),
    ],
    "tan": [Lemma("tan as a quotient", "tan(u)*cos(u) == sin(u)", "cos(u) != 0")],
    "atan": [Lemma("the range of atan", "-pi < 2*atan(u) < pi"), _like_its_argument("atan")],
    "sinh": [_like_its_argument("sinh")],
    "cosh": [Lemma("the range of cosh", "cosh(u) >= 1")],
    "tanh": [Lemma("the range of tanh", "-1 < tanh(u) < 1"), _like_its_argument("tanh")],
    "erf": [Lemma("erf and erfc", "erf(u) == 1 - erfc(u)")],
    "erfc": [
        Lemma("the range of erfc", "0 < erfc(u) < 2"),
        Lemma("the sign of 1 - erfc", "(u > 0 or erfc(u) >= 1) and (u < 0 or erfc(u) <= 1)"),
        Lemma("erfc is 1 only at 0", "erfc(u) != 1", "u != 0"),
    ],
    "floor": [Lemma("the floor", "floor(u) <= u < floor(u) + 1")],
    "ceiling": [Lemma("the ceiling", "ceiling(u) - 1 < u <= ceiling(u)")],
    "factorial": [Lemma("the range of factorial", "factorial(n) >= Max(1, n)", "n >= 0")],
    "binomial": [
        Lemma("a binomial in range", "binomial(n, r) >= 1", "0 <= r <= n"),
        Lemma("a binomial out of range", "binomial(n, r) == 0", "n >= 0 and (r < 0 or r > n)"),
    ],
    "pow": [
        Lemma("a power of a positive base", "u^v > 0", "u > 0"),
        Lemma("a power of 0", "u^v == 0", "u == 0 and v > 0"),
        Lemma("the zeroth power", "u^v == 1", "v == 0"),
        Lemma("a power of a base above 1", "u^v > 1", "u > 1 and v > 0"),
        Lemma("a power of a base below 1", "u^v < 1", "0 <= u < 1 and v > 0"),
        Lemma("a power of 1", "u^v == 1", "u == 1"),
        Lemma("a high power of a large base", "u^v >= u", "u >= 1 and v >= 1"),
        Lemma("a high power of a small base", "u^v <= u", "0 <= u <= 1 and v >= 1"),
    ],
}

# How two terms with the same operator compare.
ORDER = {
    **{op: [_monotone(op)] for op in ("exp", "sinh", "erf")},
    **{op: [_monotone(op), _contraction(op)] for op in ("atan", "tanh")},
    **{op: [_contraction(op)] for op in ("sin", "cos")},
    **{op: [_monotone(op, "u > 0 and v > 0")] for op in ("log", "log2")},
    **{op: [_monotone(op, signs=("<=", "==", ">="))] for op in ("floor", "ceiling")},
    "erfc": [_monotone("erfc", signs=(">", "==", "<"))],
    "factorial": [Lemma("factorial grows", "factorial(m) <= factorial(n)", "0 <= m <= n")],
    "pow": [
        Lemma("powers grow with the base", "u^a <= v^b", "0 <= u <= v and a == b > 0"),
        Lemma("powers grow strictly with the base", "u^a < v^b", "0 <= u < v and a == b > 0"),
        Lemma("powers of a large base grow", "u^a <= v^b", "1 <= u <= v and a <= b and b >= 0"),
        Lemma("powers of a small base fall", "u^a <= v^b", "0 <= u == v <= 1 and 0 <= b <= a"),
    ],
}

# Bounds on one term, which stands alone on the left. A parameter a is a point of tangency.
BOUNDS = {
    "exp": [
        Lemma("the tangent of exp at 0", "exp(u) >= 1 + u"),
        Lemma("the strict tangent of exp at 0", "exp(u) > 1 + u", "u != 0"),
        Lemma("the tangent of 1/exp at 0", "exp(u) <= 1/(1 - u)", "u < 1"),
        Lemma("Taylor's lower bound on exp", "exp(u) >= 1 + u + u^2/2", "u >= 0"),
        Lemma("Taylor's upper bound on exp", "exp(u) <= 1 + u + u^2/2", "u <= 0"),
        Lemma("a tangent of exp", "exp(u) >= exp(a)*(1 + u - a)"),
    ],
    "log": [
        Lemma("the tangent of log at 1", "log(u) <= u - 1", "u > 0"),
        Lemma("the strict tangent of log at 1", "log(u) < u - 1", "u > 0 and u != 1"),
        Lemma("the tangent of log(1/u) at 1", "log(u) >= 1 - 1/u", "u > 0"),
        Lemma("the strict tangent of log(1/u) at 1", "log(u) > 1 - 1/u", "u > 0 and u != 1"),
        Lemma("the tangent of log(sqrt(u)) at 1", "log(u) <= 2*(sqrt(u) - 1)", "u > 0"),
        Lemma("the tangent of log(1/sqrt(u)) at 1", "log(u) >= 2*(1 - 1/sqrt(u))", "u > 0"),
        Lemma("Padé's bound on log", "log(u) >= (u - 1)*(5*u + 1)/(2*u*(u + 2))", "u > 0"),
        Lemma("a tangent of log", "log(u) <= log(a) + u/a - 1", "u > 0 and a > 0"),
    ],
    "pow": [
        Lemma("Bernoulli's inequality", "u^v >= 1 + v*(u - 1)", "u >= 0 and v >= 1"),
        Lemma("Bernoulli's inequality for counts", "u^n >= 1 + n*(u - 1)", "u >= -1 and n >= 0"),
        Lemma("Bernoulli's inequality below 0", "u^v >= 1 + v*(u - 1)", "u > 0 and v <= 0"),
        Lemma("Bernoulli's reverse inequality", "u^v <= 1 + v*(u - 1)", "u >= 0 and 0 <= v <= 1"),
        Lemma("a power under an exponential", "u^v <= exp(v*(u - 1))", "u >= 0 and v >= 0"),
    ],
    "sin": [
        Lemma("sin under its tangent", "sin(u) <= u", "u >= 0"),
        Lemma("Taylor's bound on sin", "sin(u) >= u - u^3/6", "u >= 0"),
        Lemma("sin is at most 1", "sin(u) <= 1"),
        Lemma("sin is at least -1", "sin(u) >= -1"),
    ],
    "cos": [
        Lemma("Taylor's lower bound on cos", "cos(u) >= 1 - u^2/2"),
        Lemma("Taylor's upper bound on cos", "cos(u) <= 1 - u^2/2 + u^4/24"),
        Lemma("cos is at most 1", "cos(u) <= 1"),
        Lemma("cos is at least -1", "cos(u) >= -1"),
    ],
    "erfc": [
        Lemma("Chernoff's Gaussian tail bound", "erfc(u) <= exp(-u^2)", "u >= 0"),
        Lemma("Mills' ratio", "erfc(u) < exp(-u^2)/(u*sqrt(pi))", "u > 0"),
    ],
    "factorial": [
        Lemma(
            "Stirling's lower bound",
            "factorial(n) > sqrt(2*pi*n)*(n/E)^n*exp(1/(12*n + 1))",
            "n >= 1",
        ),
        Lemma(
            "Stirling's upper bound",
            "factorial(n) < sqrt(2*pi*n)*(n/E)^n*exp(1/(12*n))",
            "n >= 1",
        ),
    ],
    "floor": [
        Lemma("the floor from above", "floor(u) <= u"),
        Lemma("the floor from below", "floor(u) > u - 1"),
    ],
    "ceiling": [
        Lemma("the ceiling from below", "ceiling(u) >= u"),
        Lemma("the ceiling from above", "ceiling(u) < u + 1"),
    ],
}
