"""Error against SNR for known classes: the classification paper's Figure 2, with exact curves."""

from collections.abc import Iterator
from math import exp
from typing import get_args

import numpy as np
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from scipy.stats import binomtest

from kronproof import formulas
from kronproof.constructions import gaussian_pair
from kronproof.constructions.pairs import Pair
from kronproof.experiments.result import Comparison, Result, curve, finding, panels
from kronproof.experiments.trials import Row, Trials, average, select
from kronproof.numeric import (
    log_bhattacharyya_bound,
    log_error_probability,
    measured_diversity,
    simulate_error,
)
from kronproof.numeric.gaussian import Rule

SIZE = 6
RANKS = ((1, 2), (2, 2), (2, 4), (4, 4), (5, 5))
DECIBELS = range(-10, 41, 5)
DRAWS = 10_000  # from each class, in each trial
_KEYS = ("ranks", "rule", "snr_db")


def error_curves(trials: Trials) -> Result:
    """Five pairs of classes from the paper's prior, under both rules."""
    pairs = {ranks: gaussian_pair((SIZE, SIZE), ranks, trials.seed) for ranks in RANKS}
    rows = [row for ranks, pair in pairs.items() for row in _exact(ranks, pair)]
    draws = 2 * DRAWS * trials.count
    visible = [row for row in rows if row["exact"] * draws >= 10]
    simulated = trials.run(_simulate, [{key: row[key] for key in _KEYS} for row in visible], pairs)
    for row, mean in zip(visible, average(simulated, *_KEYS), strict=True):
        row.update(mean)

    comparisons = []
    for (n1, n2), pair in pairs.items():
        order = int(formulas.find("classification:corollary1").at(m1=SIZE, m2=SIZE, n1=n1, n2=n2))
        slope = measured_diversity(*pair)
        name = f"diversity order, n = {(n1, n2)}"
        comparisons.append(
            Comparison(name, str(order), f"{slope:.6f}", finding(abs(slope - order) < 1e-4))
        )
    ml, other = (
        sum(row["exact"] > row["bound"] for row in select(rows, rule=rule))
        for rule in get_args(Rule)
    )
    comparisons.append(Comparison("ML errors above the bound", "none", str(ml), finding(ml == 0)))
    comparisons.append(
        Comparison("Mahalanobis errors above the bound", "", str(other), "ours only")
    )
    least = min(binomtest(round(r["simulated"] * draws), draws, r["exact"]).pvalue for r in visible)
    name = f"least of {len(visible)} p-values of the simulations"
    comparisons.append(Comparison(name, "", f"{least:.2g}", "ours only"))
    notes = [
        "The sizes are ours, as the paper's text gives none. The order is its Corollary 1, "
        "reconstructed. It simulates the Mahalanobis rule, but its bound is on the ML rule.",
        f"Each simulated point has {draws // 2:,} draws from each class.",
    ]
    title = f"Error between two known classes of {SIZE}×{SIZE} signals"
    return Result(title, rows, _draw(rows), comparisons, notes)


def _exact(ranks: tuple[int, int], pair: Pair) -> Iterator[Row]:
    for snr_db in DECIBELS:
        sigma2 = 10 ** (-snr_db / 10)
        bound = exp(log_bhattacharyya_bound(*pair, sigma2))
        for rule in get_args(Rule):
            exact = exp(log_error_probability(*pair, sigma2, rule=rule))
            yield {"ranks": ranks, "rule": rule, "snr_db": snr_db, "exact": exact, "bound": bound}


def _simulate(
    rng: np.random.Generator, pairs: dict[tuple, Pair], ranks: tuple, rule: Rule, snr_db: int
) -> Iterator[Row]:
    yield {"simulated": simulate_error(pairs[ranks], 10 ** (-snr_db / 10), DRAWS, rng, rule=rule)}


def _draw(rows: list[Row]) -> Figure:
    common = {"xlabel": "SNR = 1/σ² (dB)", "ylabel": "error probability", "yscale": "log"}
    titles = "maximum likelihood", "least Mahalanobis distance"
    figure, axes = panels(*(common | {"title": title, "ylim": (1e-16, 2)} for title in titles))
    styles: dict[str, Row] = {
        "exact": {},
        "bound": {"linestyle": ":"},
        "simulated": {"linestyle": "", "marker": "o"},
    }
    for panel, rule in zip(axes, get_args(Rule), strict=True):
        for k, ranks in enumerate(RANKS):
            for name, style in styles.items():
                label = f"n = {ranks}" if name == "exact" else None
                chosen = select(rows, ranks=ranks, rule=rule)
                curve(panel, chosen, "snr_db", name, color=f"C{k}", label=label, **style)
    axes[0].legend(loc="lower left")
    kinds = [Line2D([], [], color="0.3", markersize=4, **style) for style in styles.values()]
    axes[1].legend(kinds, ["exact", "Bhattacharyya bound", "simulated"], loc="lower left")
    return figure
