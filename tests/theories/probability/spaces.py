"""An oracle for random terms: it goes through the outcomes of a space, apart from the kernel.

A random value is an array with the outcomes along its first axis. A space that stands for an
infinite one is cut off at its `rim`, and a mean to which the rim still adds does not exist.
"""

import math
import operator
from dataclasses import dataclass, field, replace
from functools import reduce
from itertools import pairwise, product

import numpy as np
from scipy import integrate, special, stats

from kronproof.logic import ONE, substitute, subterms

TILTS = [sign * 1.5**power / 20 for power in range(14) for sign in (1, -1)]
VALUES = (-2, -1, -0.5, 0, 0, 0.25, 0.5, 1, 1, 2, 3)
LINE = np.linspace(-4, 4, 161)
LAWS = {
    "Normal": lambda a, v: stats.norm(a, math.sqrt(v)),
    "ChiSquared": stats.chi2,
    "Exponential": lambda rate: stats.expon(scale=1 / rate),
    "Uniform": lambda a, b: stats.uniform(a, b - a),
    "Binomial": lambda n, p: stats.binom(round(n), p),
    "Poisson": stats.poisson,
}


def where(is_defined, value):
    """Inside a goal an undefined term is 0."""
    return np.where(is_defined, value, 0.0)


def total(x):
    return np.sum(x, axis=(-2, -1))


OPERATORS = {
    "add": lambda *x: sum(x),
    "mul": lambda *x: math.prod(x),
    "neg": operator.neg,
    "div": lambda a, b: where(b != 0, np.divide(a, b)),
    "pow": lambda a, b: where((a > 0) | np.isfinite(np.float_power(a, b)), np.float_power(a, b)),
    "sqrt": lambda a: where(a >= 0, np.sqrt(a)),
    "log": lambda a: where(a > 0, np.log(a)),
    "xlogy": lambda a, b: where(b > 0, a * np.log(b)),
    "exp": np.exp,
    "cos": np.cos,
    "sin": np.sin,
    "floor": np.floor,
    "Abs": np.abs,
    "Max": lambda *x: reduce(np.maximum, x),
    "Min": lambda *x: reduce(np.minimum, x),
    "If": lambda c, a, b: np.where(c, a, b),
    "bit": lambda j, k: round(j) >> round(k) - 1 & 1,
    "pi": lambda: math.pi,
    "oo": lambda: math.inf,
    "true": lambda: True,
    "false": lambda: False,
    "Phi": special.ndtr,
    "erfc": special.erfc,
    "Gamma": special.gamma,
    "not": np.logical_not,
    "and": lambda *x: reduce(np.logical_and, x, True),
    "or": lambda *x: reduce(np.logical_or, x),
    "plus": lambda *x: sum(x),
    "scale": lambda c, x: np.asarray(c)[..., None, None] * x,
    "times": lambda *x: reduce(np.matmul, x),
    "transpose": lambda x: np.swapaxes(x, -2, -1),
    "vec": lambda x: np.swapaxes(x, -2, -1).reshape(*x.shape[:-2], -1, 1),
    "entry": lambda x, i, j: x[..., round(i) - 1, round(j) - 1],
    "Identity": lambda n: np.eye(round(n)),
    "Zero": lambda m, n: np.zeros((round(m), round(n))),
    "inverse": np.linalg.inv,
    "det": np.linalg.det,
    "trace": lambda x: np.trace(x, axis1=-2, axis2=-1),
    "inner": lambda x, y: total(x * y),
    "norm": lambda x: np.sqrt(total(x * x)),
    "spectral_norm": lambda x: np.linalg.norm(x, 2, axis=(-2, -1)),
    "nuclear_norm": lambda x: np.linalg.norm(x, "nuc", axis=(-2, -1)),
    "max_norm": lambda x: np.max(abs(x), axis=(-2, -1)),
    "lp_norm": lambda x, p: total(abs(x) ** p) ** (1 / p) if p >= 1 else 0 * total(x),
    "same": lambda x, y: total(abs(x - y)) < 1e-9,
    "psd": lambda x: (total(abs(x - np.swapaxes(x, -2, -1))) < 1e-9)
    & (np.linalg.eigvalsh(x)[..., 0] > -1e-9),
}  # fmt: skip
RELATIONS = {
    "<=": lambda a, b, slack: a <= b + slack,
    ">=": lambda a, b, slack: a >= b - slack,
    "<": lambda a, b, slack: a < b - 1e-9 * abs(b),
    ">": lambda a, b, slack: a > b + 1e-9 * abs(b),
    "==": lambda a, b, slack: abs(a - b) <= slack,
    "!=": lambda a, b, slack: abs(a - b) > slack,
}
JOINS = {"Sum": "add", "Product": "mul", "All": "and", "Maximum": "Max"}


def classes(*columns):
    """A label for each outcome, which is the same just where all the columns are."""
    rows = np.hstack([np.round(x, 9).reshape(len(x), -1) for x in columns])
    order = np.lexsort(rows.T)
    labels = np.zeros(len(rows), dtype=int)
    labels[order[1:]] = np.cumsum((rows[order[1:]] != rows[order[:-1]]).any(axis=1))
    return labels


@dataclass
class Space:
    """The weights of the outcomes, and for each name a value, or a function that gives one.

    Attributes:
        laws: For some terms, the name and the parameters of a law, and its masses on a lattice.
        slack: How far apart equal means may be, where a lattice stands for a continuous law.
    """

    weights: np.ndarray
    values: dict
    rim: np.ndarray | None = None
    laws: dict = field(default_factory=dict)
    slack: float = 1e-9

    def at(self, **values):
        return replace(self, values=self.values | values)

    def of(self, term):
        op, args = term.op, term.args
        if op in ("number", "variable"):
            return float(term.value) if op == "number" else self.values[term.name]
        if op in ("at", "matrix"):
            value, first = self.values[args[0].name], 1 if op == "at" else 3
            arguments = [self.of(x) for x in args[first:] if x.is_number or x.is_matrix]
            return value(*arguments) if arguments else value
        if op in JOINS:
            parts = [step.of(args[0]) for step in self.steps(term)]
            return OPERATORS[JOINS[op]](*parts) if parts or op != "Maximum" else 0.0
        if op in RELATIONS:
            a, b = map(self.of, args)
            slack = self.slack if term.contains("across") and not np.ndim(a + b) else 1e-9
            return RELATIONS[op](a, b, slack * (1 + np.minimum(abs(a), abs(b))))
        if op in OPERATORS:
            return OPERATORS[op](*map(self.of, args))
        return getattr(self, {"~": "has_law"}.get(op, op))(*args)

    def steps(self, binder):
        lower, upper = (round(float(self.of(end))) for end in binder.args[2:])
        return [self.at(**{binder.args[1].name: k}) for k in range(lower, upper + 1)]

    def across(self, x, _):
        value = np.asarray(self.of(x), dtype=float)
        return np.broadcast_to(
            value, self.weights.shape + (value.shape[-2:] if x.is_matrix else ())
        )

    def columns(self, variables):
        for x in variables:
            if x.op == "members":
                yield from (c for step in self.steps(x) for c in step.columns(x.args[:1]))
            else:
                yield self.of(x)

    def ForAll(self, condition, x, *template):
        """At every value that a variable of a small space can have, and at some far ones."""
        if not template:
            values = (*set(VALUES), *TILTS)
            return all(self.at(**{x.name: value}).of(condition) for value in values)
        sizes = [round(self.of(size)) for size in template[0].args[0].args]
        every = np.array([*product(set(VALUES), repeat=math.prod(sizes))]).reshape(-1, *sizes)
        return bool(np.all(self.at(**{x.name: every}).of(condition)))

    def exists(self, x):
        if self.rim is None:
            return True
        sizes = np.abs(x).reshape(len(x), -1).sum(axis=1)
        return bool(np.isfinite(sizes).all() and (self.weights * sizes)[self.rim].sum() < 1e-6)

    def mean(self, x):
        return np.tensordot(self.weights, x, 1) if self.exists(x) else np.zeros(x.shape[1:])

    def integrable(self, x):
        return self.exists(self.of(x))

    def Mean(self, x):
        return self.mean(self.of(x))

    Prob = MatrixMean = Mean

    def Cov(self, x, y):
        return self.mean((self.of(x) - self.Mean(x)) * (self.of(y) - self.Mean(y)))

    def Var(self, x):
        return self.Cov(x, x)

    def ConditionalMean(self, _, x, bar, *given):
        labels = classes(0 * self.weights, *self.columns(given))
        sums = np.bincount(labels, self.weights * self.of(x)) / np.bincount(labels, self.weights)
        return sums[labels] if self.integrable(x) else 0 * self.weights

    def AlmostSurely(self, event):
        return bool(np.all(self.of(event)))

    def independent(self, *variables):
        columns = [*self.columns(variables), 0 * self.weights]
        joint = self.masses(*columns)
        return np.allclose(joint, math.prod(map(self.masses, columns)), rtol=1e-7, atol=0)

    def masses(self, *columns):
        """At each outcome, the probability of the values that the columns have there."""
        labels = classes(*columns)
        return np.bincount(labels, self.weights)[labels]

    def subgaussian(self, x, v):
        centred, v = self.of(x) - self.Mean(x), self.of(v)
        if not (self.integrable(x) and self.Var(x) <= v + self.slack):
            return False
        exponents = np.outer(TILTS, centred) - v * np.square(TILTS)[:, None] / 2
        return (
            self.exists(centred**2) and (np.exp(exponents) @ self.weights <= 1 + self.slack).all()
        )

    def has_law(self, x, law):
        parameters = [*map(self.of, law.args)]
        if law.op in ("Bernoulli", "Rademacher") and x.args[0] not in self.laws:
            low, chance = (0, parameters[0]) if parameters else (-1, 0.5)
            is_on_two = np.isin(self.of(x), (low, 1)).all()
            return is_on_two and math.isclose(self.mean(self.of(x) == 1), chance, abs_tol=1e-9)
        name, own, _ = self.laws.get(x.args[0], ("", (), None))
        return name == law.op and all(map(np.allclose, own, parameters))

    def _pieces(self, body, x, lower, upper):
        """An integral, between the values at which a tail of X may jump."""
        lower, upper = self.of(lower), self.of(upper)
        jumps = np.unique(self.values["X"]) if body.contains("Prob") else np.arange(-9, 60, 3)
        ends = [lower, *jumps[(jumps > lower) & (jumps < upper)], *[upper] * (upper < math.inf)]

        tails = dict.fromkeys((part for part in subterms(body) if part.op == "Prob"), ONE)
        smooth = substitute(body, tails)

        def piece(a, b):
            """Between its jumps a tail is constant. Only the first piece may have a pole."""
            level = math.prod(map(self.at(**{x.name: (a + b) / 2}).of, tails))

            def integrand(t):
                return self.at(**{x.name: t}).of(smooth) + 0 * t

            if a != lower:
                return level * integrate.fixed_quad(integrand, a, b, n=24)[0]
            value, error, *_ = integrate.quad(integrand, a, b, limit=20, full_output=True)
            return level * value if error < 1e-4 * (1 + abs(value)) else math.inf

        return np.array([piece(*pair) for pair in pairwise(ends)])

    def Integrable(self, *args):
        pieces = self._pieces(*args)
        is_cut_off = args[3].op == "oo" and len(pieces) > 15 and np.max(self.values["X"]) > 9
        return np.isfinite(pieces).all() and not (is_cut_off and abs(pieces[-1]) > 1e-6)

    def Integral(self, *args):
        return self._pieces(*args).sum() if self.Integrable(*args) else 0.0

    def _terms(self, body, k, lower, _):
        return [self.at(**{k.name: n}).of(body) for n in range(round(self.of(lower)), 40)]

    def Summable(self, *args):
        return self._terms(*args)[-1] < 1e-6

    def Series(self, *args):
        return sum(self._terms(*args))

    def _along_a_line(self, function):
        body, x = function.args[:2]
        size = round(self.values["n"]) if function.args[2:] else 0
        points = LINE[:, None, None] * np.ones((size, 1)) / math.sqrt(size) if size else LINE
        return self.at(**{x.name: points}).of(body) + 0 * LINE

    def convex(self, function):
        return (np.diff(self._along_a_line(function), 2) >= -1e-9).all()

    def concave(self, function):
        return (np.diff(self._along_a_line(function), 2) <= 1e-9).all()

    def increasing(self, function):
        return (np.diff(self._along_a_line(function)) >= 0).all()

    def differentiable(self, function):
        bends = abs(np.diff(self._along_a_line(function), 2))
        return bends[79] < 0.02

    def lipschitz(self, function, constant):
        values = self._along_a_line(function)
        is_straight_far_out = abs(np.diff(values[:3], 2)[0]) < 1e-9
        return is_straight_far_out and abs(np.diff(values)).max() <= self.of(constant) / 20 + 1e-9

    def grad(self, function, x):
        body, name = function.args[0], function.args[1].name
        above, below = (self.at(**{name: self.of(x) + step}).of(body) for step in (1e-6, -1e-6))
        return (above - below) / 2e-6

    def _entropy(self, variables):
        return -self.weights @ np.log(self.masses(0 * self.weights, *self.columns(variables)))

    def _information(self, first, second, given):
        sides = self._entropy(first + given) + self._entropy(second + given)
        return sides - self._entropy(first + second + given) - self._entropy(given)

    def H(self, *args):
        own, given = _split(args, "|")
        return self._information(own, own, given)

    def MI(self, *args):
        both, given = _split(args, "|")
        return self._information(*_split(both, ";"), given)

    def discrete(self, x):
        return self.rim is None or len(np.unique(self.of(x))) < 9

    def finite_MI(self, *_):
        return True

    def _two_laws(self, x, y):
        if x.args[0] in self.laws and y.args[0] in self.laws:
            return self.laws[x.args[0]][2], self.laws[y.args[0]][2]
        labels = classes(np.concatenate([self.of(x), self.of(y)]))
        return [np.bincount(half, self.weights, labels.max() + 1) for half in np.split(labels, 2)]

    def finite_KL(self, x, y):
        p, q = self._two_laws(x, y)
        return (q[p > 0] > 0).all()

    def KL(self, x, y):
        return special.rel_entr(*self._two_laws(x, y)).sum() if self.finite_KL(x, y) else 0.0

    def TV(self, x, y):
        return abs(np.subtract(*self._two_laws(x, y))).sum() / 2

    def affinity(self, x, y):
        return np.sqrt(np.multiply(*self._two_laws(x, y))).sum()


def _split(args, sign):
    place = next((n for n, x in enumerate(args) if x.op == sign), len(args))
    return args[:place], args[place + 1 :]
