"""Figure 1 of the minimax paper: the estimator of Section V-A against Theorem 4."""

from collections.abc import Iterator
from fractions import Fraction
from math import sqrt

import numpy as np
from matplotlib.figure import Figure

from kronproof import formulas
from kronproof.constructions import kron, squared_distance
from kronproof.experiments.result import Comparison, Result, curve, finding, panels
from kronproof.experiments.trials import Row, Trials, average, column, select
from kronproof.numeric import (
    kronecker_estimate,
    observe,
    perturbed_dictionary,
    sparse_coefficients,
    unstructured_estimate,
)

SIZES = {128: (8, 16), 256: (16, 16), 512: (16, 32)}
SAMPLES = (1000, 2000, 5000, 10_000)
SPARSITY, RADIUS, SIGMA = 5, Fraction(1, 10), Fraction(1, 10)
FACTOR_RADIUS = Fraction(1, 100)  # meets (51) at every size and N above

# Read off the paper's plots: (a) at each p, and (b) at p = 128 for the least and the greatest N.
PAPER_RATIOS = {128: 0.14, 256: 0.11, 512: 0.09}
PAPER_ERRORS = {"kronecker": (0.7, 0.22), "unstructured": (4.5, 1.6)}


def figure1(trials: Trials) -> Result:
    """Both estimators' errors, squared and not, and their ratio to the bound (52)."""
    rows = average(trials.run(_trial, [{"p": p} for p in SIZES]), "p", "N")
    theorem4 = formulas.find("minimax:theorem4").specialise(
        s=SPARSITY, r=RADIUS, sigma=SIGMA, r1=FACTOR_RADIUS, r2=FACTOR_RADIUS
    )
    for row in rows:
        p1, p2 = SIZES[row["p"]]
        row["bound"] = float(theorem4.at(p1=p1, p2=p2, N=row["N"]))
        row["ratio"] = row["kronecker_mse"] / row["bound"]
        row["norm_ratio"] = row["kronecker_norm"] / sqrt(row["bound"])
    notes = [
        "The paper's values are read off its plots, and agree if within 25%. It gives neither σ "
        "nor the factors' sizes: ours are σ = 0.1, and 8×16, 16×16 and 16×32.",
        "Its errors fall like 1/√N, as norms do, while Theorem 4 bounds the squared norm. So both "
        "readings are compared.",
    ]
    title = "The estimator of Section V-A, with s = 5 and r = 0.1"
    return Result(title, rows, _draw(rows), list(_compare(rows)), notes)


def _trial(rng: np.random.Generator, p: int) -> Iterator[Row]:
    identity = [np.eye(size) for size in SIZES[p]]
    dictionary = perturbed_dictionary(identity, [float(FACTOR_RADIUS)] * 2, rng)
    coefficients = sparse_coefficients(max(SAMPLES), SIZES[p], SPARSITY, rng, values="signs")
    signals, dense = observe(dictionary, coefficients, float(SIGMA), rng), [kron(dictionary)]
    for N in SAMPLES:
        errors = {
            "kronecker": squared_distance(kronecker_estimate(signals[:N], SPARSITY), dictionary),
            "unstructured": squared_distance(unstructured_estimate(signals[:N], SPARSITY), dense),
        }
        row = {f"{name}_mse": error for name, error in errors.items()}
        yield {"N": N} | row | {f"{name}_norm": sqrt(error) for name, error in errors.items()}


def _compare(rows: list[Row]) -> Iterator[Comparison]:
    def near(name: str, paper: tuple[float, ...], ours: np.ndarray) -> Comparison:
        texts = [" to ".join(f"{value:.2g}" for value in side) for side in (paper, ours)]
        return Comparison(name, texts[0], texts[1], finding(np.allclose(ours, paper, rtol=0.25)))

    for key, name in (("ratio", "MSE / bound"), ("norm_ratio", "norm / √bound")):
        for p, ratio in PAPER_RATIOS.items():
            yield near(f"{name}, p = {p}", (ratio,), column(rows, key, p=p).mean(keepdims=True))
    for kind, name in (("mse", "MSE"), ("norm", "norm")):
        for estimator, ends in PAPER_ERRORS.items():
            ours = column(rows, f"{estimator}_{kind}", p=128)[[0, -1]]
            yield near(f"{estimator.capitalize()} {name}, p = 128", ends, ours)


def _draw(rows: list[Row]) -> Figure:
    across = {"xlabel": "samples N", "xscale": "log", "yscale": "log"}
    figure, (left, right) = panels(
        across | {"title": "(a) against Theorem 4", "ylabel": "ratio"},
        across
        | {"title": "(b) against the unstructured estimator", "ylabel": "‖D̂ − D‖, Frobenius"},
    )
    for k, p in enumerate(SIZES):
        chosen, solid = select(rows, p=p), {"color": f"C{k}", "marker": "o"}
        dashed = {"color": f"C{k}", "marker": "s", "linestyle": "--"}
        curve(left, chosen, "N", "ratio", label=f"MSE / bound, p = {p}", **solid)
        curve(left, chosen, "N", "norm_ratio", label=f"norm / √bound, p = {p}", **dashed)
        left.axhline(PAPER_RATIOS[p], color=f"C{k}", linestyle=":", label=f"the paper, p = {p}")
        curve(right, chosen, "N", "kronecker_norm", label=f"Kronecker, p = {p}", **solid)
        curve(right, chosen, "N", "unstructured_norm", label=f"unstructured, p = {p}", **dashed)
    ends = [SAMPLES[0], SAMPLES[-1]] * len(PAPER_ERRORS)
    right.plot(
        ends, np.ravel(list(PAPER_ERRORS.values())), "kx", label="the paper, p = 128", zorder=3
    )
    for panel in (left, right):
        panel.legend(fontsize=7, ncols=3, loc="upper center", bbox_to_anchor=(0.5, -0.16))
    return figure
