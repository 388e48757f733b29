"""The minimax paper's lower bounds, under the measured risk of least squares."""

from collections.abc import Iterator

import numpy as np
import sympy

from kronproof import formulas
from kronproof.constructions import squared_distance
from kronproof.experiments.result import Comparison, Result, curve, finding, panels
from kronproof.experiments.trials import Row, Trials, average, column, select
from kronproof.numeric import (
    general_coefficients,
    least_squares_estimate,
    observe,
    random_dictionary,
    sparse_coefficients,
)

SIZES, ATOMS, SPARSITY = (8, 8), (16, 16), 8
SAMPLES = (200, 500, 1000, 2000, 5000)
RADIUS = 32  # twice the norm of a dictionary, so the neighbourhood is the whole class

# For each law of the coefficients: its result, the noise's deviation, and the result's own values.
MODELS: dict[str, tuple[str, str, Row]] = {
    "Gaussian": ("theorem1", "1", {"Sigma_x": 1}),
    "sparse": ("corollary1", "1/4", {"s": SPARSITY, "sigma_a": 1}),
}
VERSIONS = {"printed": "", "repaired": ".repaired", "sharpened": ".sharpened"}
_FREE_CONSTANTS = {
    "t": np.linspace(0, 1, 401)[1:],
    "c1": np.linspace(0, 0.2, 801)[1:],
    "u": np.geomspace(1e-4, 256, 4000),
}


def risk(trials: Trials) -> Result:
    """Theorem 1 and Corollary 1 in each version, at their best constants."""
    rows = average(trials.run(_trial, [{"model": model} for model in MODELS]), "model", "N")
    across = {"xlabel": "samples N", "xscale": "log", "ylabel": "E‖D̂ − D‖²", "yscale": "log"}
    figure, axes = panels(across, across)
    comparisons = []
    for panel, (model, (name, sigma, values)) in zip(axes, MODELS.items(), strict=True):
        chosen, source = select(rows, model=model), formulas.find(f"minimax:{name}").source
        panel.set_title(f"{source}: {model} coefficients, σ = {sigma}")
        curve(panel, chosen, "N", "risk", color="k", marker="o", label="least squares, X known")
        for version, suffix in VERSIONS.items():
            formula = formulas.find(f"minimax:{name}{suffix}")
            formula = formula.specialise(
                values, m=SIZES, p=ATOMS, r=RADIUS, sigma=sympy.Rational(sigma)
            )
            for row, bound in zip(chosen, _best_bounds(formula), strict=True):
                row[version] = bound
            curve(panel, chosen, "N", version, label=f"bound, {version}")
            ratios = column(chosen, "risk") / column(chosen, version)
            comparisons.append(
                Comparison(
                    f"risk / {source.partition(',')[0]}, {version}",
                    "at least 1" if version == "printed" else "",
                    f"{ratios.min():,.1f} to {ratios.max():,.1f}",
                    finding(ratios.min() >= 1) if version == "printed" else "ours only",
                )
            )
        panel.set_xticks(SAMPLES, map(str, SAMPLES))
        panel.set_xticks([], minor=True)
        panel.legend()
    notes = [
        "The bounds hold even for an estimator that knows the coefficients X, as this one does. "
        "Its risk is averaged over random dictionaries; its worst case can only be higher.",
        "The paper has no such figure. Each bound's free constants are optimised on a grid.",
    ]
    return Result("Lower bounds for two 8×16 factors", rows, figure, comparisons, notes)


def _trial(rng: np.random.Generator, model: str) -> Iterator[Row]:
    dictionary = random_dictionary(SIZES, ATOMS, rng)
    if model == "sparse":
        coefficients = sparse_coefficients(max(SAMPLES), ATOMS, SPARSITY, rng)
    else:
        coefficients = general_coefficients(max(SAMPLES), ATOMS, rng)
    signals = observe(dictionary, coefficients, float(sympy.Rational(MODELS[model][1])), rng)
    for N in SAMPLES:
        estimate = least_squares_estimate(signals[:N], coefficients[:N])
        yield {"N": N, "risk": squared_distance(estimate, dictionary)}


def _best_bounds(formula: formulas.Formula) -> Iterator[float]:
    """For each N, the bound's largest value over the free constants that meet its hypotheses."""
    free = [name for name in formula.symbols if name != "N"]
    grid = np.meshgrid(*(_FREE_CONSTANTS[name] for name in free))
    symbols = [formula.symbols[name] for name in ("N", *free)]
    evaluate = sympy.lambdify(symbols, (formula.expression, *formula.given), "numpy")
    for N in SAMPLES:
        values, *hypotheses = np.broadcast_arrays(*evaluate(N, *grid))
        yield float(values[np.all(hypotheses, axis=0)].max())
