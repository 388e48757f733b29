"""Theorems on means and tails. Those under `All` hold for the family from m to n."""

from kronproof.kernel.axioms import Chapter

_VARIABLES = dict.fromkeys("abpqstv", "real") | dict.fromkeys("mn", "integer")
_VARIABLES |= dict.fromkeys("XYZ", "random real") | {"N": "random integer"}
_VARIABLES |= {"F": "random real[m..n]", "c": "real[m..n]"} | dict.fromkeys("gh", "function(real)")
_VARIABLES |= {"V": "random vector(n)", "M": "random matrix(n, n)", "f": "function(vector(n))"}
_VARIABLES |= {"R": "random matrix(m, n)", "C": "matrix(m, n)"}

NORMS = {"norm": "Frobenius", "spectral_norm": "spectral", "nuclear_norm": "nuclear"}
NORMS |= {"max_norm": "maximum", "lp_norm": "lp"}

MEANS = Chapter("Durrett, Probability: Theory and Examples, chapters 1 and 4", _VARIABLES)
TAILS = Chapter("Boucheron, Lugosi and Massart, Concentration Inequalities, chapter 2", _VARIABLES)
LAWS = Chapter("Mitzenmacher and Upfal, Probability and Computing, chapters 4, 5 and 9", _VARIABLES)
CHI_SQUARED = Chapter("Laurent and Massart, Annals of Statistics 28 (2000), Lemma 1", _VARIABLES)
VECTOR_MEANS = Chapter("Diestel and Uhl, Vector Measures, section II.2", _VARIABLES)
KHINTCHINE = Chapter("Szarek, Studia Mathematica 58 (1976)", _VARIABLES)


def _sure(condition: str) -> str:
    return f"AlmostSurely({condition})"


def _all(condition: str) -> str:
    return f"All({condition}, (k, m, n))"


def _sum(term: str) -> str:
    return f"Sum({term}, (k, m, n))"


def _exist(*terms: str) -> str:
    return " and ".join(f"integrable({term})" for term in terms)


_INDEPENDENT = "independent(F[k], (k, m, n))"
_S, _MU = _sum("F[k]"), _sum("Mean(F[k])")
_FAIR = _all(_sure("Mean(F[k] | F[j], (j, m, k - 1)) == 0"))

MEANS.add("monotonicity of the mean", "Mean(X) >= 0", _sure("X >= 0"))
MEANS.add("a mean of 0", _sure("X == 0"), f"{_sure('X >= 0')} and {_exist('X')} and Mean(X) <= 0")
MEANS.add("domination", _exist("X"), f"{_sure('Abs(X) <= Y')} and {_exist('Y')}")
MEANS.add("the layer cake", "Mean(X) == Integral(Prob(X > t), (t, 0, oo))", _sure("X >= 0"))
MEANS.add(
    "the layer cake of a bounded variable",
    "Mean(X) == Integral(Prob(X > t), (t, 0, b))",
    _sure("0 <= X <= b"),
)
MEANS.add(
    "stochastic dominance",
    "Mean(X) <= Mean(Y)",
    f"ForAll(Prob(X > t) <= Prob(Y > t), t) and {_exist('X', 'Y')}",
)
MEANS.add("an integrable tail", "Integrable(Prob(X > t), (t, 0, oo))", _exist("X"))
_POWER_TAIL = "p*t^(p - 1)*Prob(X > t), (t, 0, oo)"
MEANS.add(
    "the layer cake of a power",
    f"Integrable({_POWER_TAIL}) and Mean(X^p) == Integral({_POWER_TAIL})",
    f"p > 0 and {_sure('X >= 0')} and {_exist('X^p')}",
)
for _name, _tail in [
    ("the tail sum", "Prob(N >= k), (k, 1, oo)"),
    ("the strict tail sum", "Prob(N > k), (k, 0, oo)"),
]:
    MEANS.add(
        _name,
        f"Summable({_tail}) and Mean(N) == Sum({_tail})",
        f"{_sure('N >= 0')} and {_exist('N')}",
    )
MEANS.add(
    "the tail sum of a bounded variable",
    "Mean(N) == Sum(Prob(N >= k), (k, 1, n))",
    _sure("0 <= N <= n"),
)
MEANS.add(
    "the best predictor",
    "Mean((X - h(Y))^2) == Mean((X - Mean(X | Y))^2) + Mean((Mean(X | Y) - h(Y))^2)",
    _exist("X", "(X - h(Y))^2"),
)
MEANS.add(
    "Chebyshev's association inequality",
    "Mean(g(X))*Mean(h(X)) <= Mean(g(X)*h(X))",
    f"increasing(g) and increasing(h) and {_exist('g(X)', 'h(X)', 'g(X)*h(X)')}",
)
MEANS.add("a mean of semidefinite matrices", "psd(Mean(M))", _sure("psd(M)"))
VECTOR_MEANS.add(
    "an inner product with a mean", "inner(C, Mean(R)) == Mean(inner(C, R))", _exist("R")
)
for _op, _name in NORMS.items():
    _norm = {"max_norm": "norm({}, oo)", "lp_norm": "norm({}, p)"}.get(_op, _op + "({})").format
    VECTOR_MEANS.add(
        f"the {_name} norm of a mean",
        f"{_norm('Mean(R)')} <= Mean(Y)",
        f"{_sure(_norm('R') + ' <= Y')} and {_exist('Y')}" + " and p >= 1" * (_op == "lp_norm"),
    )
MEANS.add(
    "Jensen's inequality for a function of a vector",
    "f(Mean(V)) <= Mean(f(V))",
    f"convex(f) and {_exist('V', 'f(V)')}",
)
MEANS.add(
    "Jensen's conditional inequality",
    _sure("h(Mean(X | Y)) <= Mean(h(X) | Y)"),
    f"convex(h) and {_exist('X', 'h(X)')}",
)
MEANS.add("Cauchy-Schwarz for means", "Mean(X*Y)^2 <= Mean(X^2)*Mean(Y^2)", _exist("X^2", "Y^2"))
MEANS.add(
    "Hölder's inequality for means",
    "Mean(Abs(X*Y)) <= Mean(Abs(X)^p)^(1/p)*Mean(Abs(Y)^q)^(1/q)",
    f"p > 1 and 1/p + 1/q == 1 and {_exist('Abs(X)^p', 'Abs(Y)^q')}",
)
MEANS.add(
    "Minkowski's inequality for means",
    "Mean(Abs(X + Y)^p)^(1/p) <= Mean(Abs(X)^p)^(1/p) + Mean(Abs(Y)^p)^(1/p)",
    f"p >= 1 and {_exist('Abs(X)^p', 'Abs(Y)^p')}",
)
MEANS.add(
    "Lyapunov's inequality",
    "Mean(Abs(X)^p)^(1/p) <= Mean(Abs(X)^q)^(1/q)",
    f"0 < p <= q and {_exist('Abs(X)^q')}",
)
MEANS.add(
    "the log-convexity of moments",
    "Mean(Abs(X)^q)^(s - p) <= Mean(Abs(X)^p)^(s - q)*Mean(Abs(X)^s)^(q - p)",
    f"0 < p <= q <= s and {_exist('Abs(X)^s')}",
)
for _kind, _relation in (("convex", "<="), ("concave", ">=")):
    MEANS.add(
        f"Jensen's inequality for a {_kind} function",
        f"h(Mean(X)) {_relation} Mean(h(X))",
        f"{_kind}(h) and {_exist('X', 'h(X)')}",
    )
MEANS.add("Jensen's inequality for exp", "exp(Mean(X)) <= Mean(exp(X))", _exist("X", "exp(X)"))
MEANS.add(
    "Jensen's inequality for log",
    "Mean(log(X)) <= log(Mean(X))",
    f"{_sure('X > 0')} and {_exist('X', 'log(X)')}",
)
MEANS.add(
    "Jensen's inequality for a power",
    "Abs(Mean(X))^p <= Mean(Abs(X)^p)",
    f"p >= 1 and {_exist('Abs(X)^p')}",
)
MEANS.add(
    "the soft maximum",
    f"exp(s*Mean(Max(F[k], (k, m, n)))) <= {_sum('Mean(exp(s*F[k]))')}",
    f"m <= n and {_exist('Max(F[k], (k, m, n))')} and {_all(_exist('exp(s*F[k])'))}",
)
MEANS.add(
    "a mean by cases",
    f"Mean(F[N]) == {_sum('Mean(F[k]*Indicator(N == k))')}",
    f"{_sure('m <= N <= n')} and {_exist('F[N]')}",
)
MEANS.add("the union bound", f"Prob(not {_all('F[k] > 0')}) <= {_sum('Prob(F[k] <= 0)')}")

TAILS.add(
    "Markov's inequality", "t*Prob(X >= t) <= Mean(X)", f"{_sure('X >= 0')} and {_exist('X')}"
)
TAILS.add(
    "Chebyshev's inequality",
    "t^2*Prob(Abs(X - Mean(X)) >= t) <= Var(X)",
    f"t >= 0 and {_exist('X^2')}",
)
TAILS.add(
    "Markov's strict inequality",
    "Prob(X > t) == 0 or t*Prob(X > t) < Mean(X)",
    f"{_sure('X >= 0')} and {_exist('X')}",
)
TAILS.add(
    "Chebyshev's strict inequality",
    "Prob(Abs(X - Mean(X)) > t) == 0 or t^2*Prob(Abs(X - Mean(X)) > t) < Var(X)",
    f"t >= 0 and {_exist('X^2')}",
)
_PARTIAL = "Sum(F[j], (j, m, k))"
MEANS.add(
    "Kolmogorov's maximal inequality",
    f"t^2*Prob(Max(Abs({_PARTIAL}), (k, m, n)) >= t) <= {_sum('Mean(F[k]^2)')}",
    f"t >= 0 and {_FAIR} and {_all(_exist('F[k]^2'))}",
)
TAILS.add(
    "the maximal Azuma-Hoeffding inequality",
    f"Prob(Max({_PARTIAL}, (k, m, n)) >= t) <= exp(-t^2/(2*{_sum('c[k]^2')}))",
    f"t >= 0 and {_FAIR} and {_all(_sure('Abs(F[k]) <= c[k]'))}",
)
TAILS.add(
    "Cantelli's inequality",
    "(Var(X) + t^2)*Prob(X - Mean(X) >= t) <= Var(X)",
    f"t >= 0 and {_exist('X^2')}",
)
TAILS.add(
    "the Paley-Zygmund inequality",
    "Mean(X^2)*Prob(X > t) >= (Mean(X) - t)^2",
    f"0 <= t <= Mean(X) and {_exist('X^2')}",
)
TAILS.add(
    "Chernoff's bound",
    "Prob(X >= t) <= exp(-s*t)*Mean(exp(s*X))",
    f"s >= 0 and {_exist('exp(s*X)')}",
)

TAILS.add("Hoeffding's lemma", "subgaussian(X, (b - a)^2/4)", _sure("a <= X <= b"))
TAILS.add("a normal variable is sub-Gaussian", "subgaussian(X, v)", "X ~ Normal(a, v)")
TAILS.add("a sub-Gaussian multiple", "subgaussian(a*X + b, a^2*v)", "subgaussian(X, v)")
TAILS.add(
    "a sum of two sub-Gaussians",
    "subgaussian(X + Y, (sqrt(v) + sqrt(t))^2)",
    "subgaussian(X, v) and subgaussian(Y, t)",
)
TAILS.add(
    "a sum of two independent sub-Gaussians",
    "subgaussian(X + Y, v + t)",
    "subgaussian(X, v) and subgaussian(Y, t) and independent(X, Y)",
)
TAILS.add(
    "Hoeffding's inequality",
    f"subgaussian({_S}, {_sum('c[k]')})",
    f"{_all('subgaussian(F[k], c[k])')} and {_INDEPENDENT}",
)
TAILS.add(
    "the Azuma-Hoeffding inequality",
    f"subgaussian({_S}, {_sum('c[k]^2')})",
    f"{_all(_sure('Abs(F[k]) <= c[k]'))} and {_FAIR}",
)
TAILS.add(
    "the definition of sub-Gaussian",
    "Mean(exp(s*X)) <= exp(s*Mean(X) + v*s^2/2)",
    "subgaussian(X, v)",
)
TAILS.add(
    "a bound on the generating function",
    "subgaussian(X, v)",
    f"ForAll({_exist('exp(s*X)')}, s) and ForAll(Mean(exp(s*X)) <= exp(s*Mean(X) + v*s^2/2), s)",
)
TAILS.add("the first moment method", "Prob(X >= Mean(X)) > 0", _exist("X"))
TAILS.add(
    "sub-Gaussian moments",
    "Mean(Abs(X - Mean(X))^p) <= (2*v)^(p/2)*p*Gamma(p/2)",
    "subgaussian(X, v) and p > 0",
)
TAILS.add(
    "the square of a sub-Gaussian",
    "Mean(exp(s*(X - Mean(X))^2)) <= 1/sqrt(1 - 2*s*v)",
    "subgaussian(X, v) and s >= 0 and 2*s*v < 1",
)
TAILS.add(
    "Gaussian concentration",
    "subgaussian(f(V), a^2*v)",
    "V ~ Normal(0, v*Identity(n)) and lipschitz(f, a)",
)
TAILS.add(
    "the concentration of a Gaussian norm",
    "subgaussian(norm(V), v)",
    "V ~ Normal(0, v*Identity(n))",
)
TAILS.add("a larger proxy", "subgaussian(X, t)", "subgaussian(X, v) and v <= t")
TAILS.add("a sub-Gaussian variance", "Var(X) <= v", "subgaussian(X, v)")
TAILS.add(
    "a sub-Gaussian tail",
    "Prob(X - Mean(X) >= t) <= exp(-t^2/(2*v))",
    "subgaussian(X, v) and t >= 0",
)
TAILS.add(
    "the sub-Gaussian maximal inequality",
    "Mean(Max(F[k], (k, m, n))) <= sqrt(2*v*log(n - m + 1))",
    f"{_all('subgaussian(F[k], v)')} and {_all('Mean(F[k]) <= 0')}",
)
TAILS.add(
    "the sub-Gaussian maximal inequality for sizes",
    "Mean(Max(Abs(F[k]), (k, m, n))) <= sqrt(2*v*log(2*(n - m + 1)))",
    f"{_all('subgaussian(F[k], v)')} and {_all('Mean(F[k]) == 0')}",
)
TAILS.add(
    "Bernstein's inequality",
    f"Prob({_S} - {_MU} >= t) <= exp(-t^2/(2*v + 2*b*t/3))",
    f"t >= 0 and b >= 0 and {_INDEPENDENT} and {_all(_sure('F[k] - Mean(F[k]) <= b'))}"
    f" and {_all(_exist('F[k]^2'))} and {_sum('Var(F[k])')} <= v",
)
TAILS.add(
    "Bennett's inequality",
    f"Prob({_S} - {_MU} >= t) <= exp(t/b - (v/b^2 + t/b)*log(1 + b*t/v))",
    f"t >= 0 and b > 0 and {_INDEPENDENT} and {_all(_sure('F[k] - Mean(F[k]) <= b'))}"
    f" and {_all(_exist('F[k]^2'))} and {_sum('Var(F[k])')} <= v and v > 0",
)

# Chernoff's bounds hold of a count that is binomial, Poisson or a sum of independent terms.
for _name, _count, _mean, _given in [
    ("a binomial law", "X", "n*p", "X ~ Binomial(n, p)"),
    ("a Poisson law", "X", "p", "X ~ Poisson(p)"),
    ("a sum", _S, _MU, f"{_INDEPENDENT} and {_all(_sure('0 <= F[k] <= 1'))}"),
]:
    LAWS.add(
        f"Chernoff's upper tail for {_name}",
        f"Prob({_count} >= t) <= exp(t - {_mean} - t*log(t/({_mean})))"
        f" and Prob({_count} >= t) <= exp(-(t - {_mean})^2/(2*{_mean} + 2*(t - {_mean})/3))",
        f"{_given} and t >= {_mean}",
    )
    LAWS.add(
        f"Chernoff's lower tail for {_name}",
        f"Prob({_count} <= t) <= exp(t - {_mean} - t*log(t/({_mean})))"
        f" and Prob({_count} <= t) <= exp(-({_mean} - t)^2/(2*{_mean}))",
        f"{_given} and t <= {_mean}",
    )
for _side, _relation, _given in (("upper", ">=", "n*p <= t < n"), ("lower", "<=", "0 < t <= n*p")):
    TAILS.add(
        f"the Chernoff-Hoeffding {_side} tail",
        f"Prob(X {_relation} t) <= exp(-t*log(t/(n*p)) - (n - t)*log((n - t)/(n*(1 - p))))",
        f"X ~ Binomial(n, p) and {_given}",
    )
TAILS.add("a binomial variable is sub-Gaussian", "subgaussian(X, n/4)", "X ~ Binomial(n, p)")
LAWS.add(
    "the normal tail",
    "Prob(X - a >= t) <= exp(-t^2/(2*v))/2"
    " and t*Prob(X - a >= t) <= sqrt(v/(2*pi))*exp(-t^2/(2*v))"
    " and (t^2 + v)*Prob(X - a >= t) >= t*sqrt(v/(2*pi))*exp(-t^2/(2*v))",
    "X ~ Normal(a, v) and t >= 0",
)
CHI_SQUARED.add(
    "the upper tail of chi-squared",
    "Prob(X >= t) <= exp(-s)",
    "X ~ ChiSquared(p) and t >= p + 2*sqrt(p*s) + 2*s",
)
CHI_SQUARED.add(
    "the lower tail of chi-squared",
    "Prob(X <= t) <= exp(-s)",
    "X ~ ChiSquared(p) and t <= p - 2*sqrt(p*s)",
)
for _side, _relation, _given in (("upper", ">=", "t >= p"), ("lower", "<=", "0 < t <= p")):
    TAILS.add(
        f"Chernoff's {_side} tail for chi-squared",
        f"Prob(X {_relation} t) <= exp((p - t + p*log(t/p))/2)",
        f"X ~ ChiSquared(p) and {_given}",
    )
KHINTCHINE.add(
    "Khintchine's inequality",
    f"Mean(Abs({_sum('c[k]*F[k]')})) >= sqrt({_sum('c[k]^2')}/2)",
    f"{_INDEPENDENT} and {_all('F[k] ~ Rademacher()')}",
)

for _law, _given in [
    ("Normal(a, v)", "ForAll(Prob(X > t) == Phi((a - t)/sqrt(v)), t)"),
    ("Exponential(a)", "ForAll(t < 0 or Prob(X > t) == exp(-a*t), t)"),
    ("Uniform(a, b)", "a < b and ForAll(t < a or t > b or Prob(X > t) == (b - t)/(b - a), t)"),
    ("Bernoulli(a)", f"{_sure('X == 0 or X == 1')} and Mean(X) == a"),
    ("Rademacher()", f"{_sure('X == -1 or X == 1')} and Mean(X) == 0"),
]:
    LAWS.add(f"the definition of {_law.partition('(')[0]}", f"X ~ {_law}", _given)
for _law, _integrand in [
    ("Uniform(a, b)", "h(t)/(b - a), (t, a, b)"),
    ("Exponential(a)", "h(t)*a*exp(-a*t), (t, 0, oo)"),
]:
    LAWS.add(
        f"the density of {_law.partition('(')[0]}",
        f"integrable(h(X)) and Mean(h(X)) == Integral({_integrand})",
        f"X ~ {_law} and Integrable({_integrand})",
    )
LAWS.add(
    "Stein's identity",
    "Mean((X - a)*h(X)) == v*Mean(grad(h, X))",
    f"X ~ Normal(a, v) and differentiable(h) and {_exist('grad(h, X)')}",
)
