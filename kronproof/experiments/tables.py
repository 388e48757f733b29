"""Tables I and II of the classification paper."""

from collections.abc import Container, Iterator
from typing import NamedTuple

import numpy as np
from matplotlib.figure import Figure

from kronproof.experiments.datasets import Dataset
from kronproof.experiments.methods import BASELINES, METHODS, RECONSTRUCTED, measure_split
from kronproof.experiments.result import Comparison, Result, finding, panels
from kronproof.experiments.trials import Row, Trials, average, select

Table = dict[str, dict[str, float]]

TABLE_I: Table = {
    "SSL": {"accuracy": 79.36, "parameters": 102400, "nre": 0.290},
    "DLSI": {"accuracy": 85.62, "parameters": 102400, "nre": 0.363},
    "FDDL": {"accuracy": 88.43, "parameters": 102400, "nre": 0.346},
    "LRSDL": {"accuracy": 88.14, "parameters": 102400, "nre": 0.376},
    "SVM": {"accuracy": 80.43, "parameters": 102400},
    "K-SLD2": {"accuracy": 88.86, "parameters": 9600, "nre": 0.178},
}
TABLE_II: Table = {
    "SSL": {"accuracy": 64, "parameters": 163840, "nre": 0.290},
    "DLSI": {"accuracy": 66.25, "parameters": 163840, "nre": 0.363},
    "FDDL": {"accuracy": 67.5, "parameters": 163840, "nre": 0.346},
    "LRSDL": {"accuracy": 65, "parameters": 163840, "nre": 0.50},
    "SVM": {"accuracy": 64.9, "parameters": 163840},
    "K-SLD2": {"accuracy": 68.25, "parameters": 2176, "nre": 0.178},
}


class Quantity(NamedTuple):
    """A row of the tables, and the relative difference up to which two values agree."""

    label: str
    format: str
    tolerance: float


QUANTITIES = {
    "accuracy": Quantity("accuracy (%)", ".2f", 0.02),
    "nre": Quantity("NRE", ".3f", 0.1),
    "parameters": Quantity("parameters", ".0f", 0.1),
}


def table1(trials: Trials, data: Dataset) -> Result:
    """Table I. The paper describes 38 people, so only all 38 are comparable."""
    is_whole = data.source == "faces" and data.classes == 38
    result = _table(trials, data, "Table I", TABLE_I, ("accuracy", "nre") if is_whole else ())
    result.notes.append(
        "The paper's data is Extended Yale B, with 38 people. We could not recover how it counts "
        "parameters, so those are not judged: its entries are ten times our count for one class."
    )
    return result


def table2(trials: Trials, data: Dataset) -> Result:
    """Table II, split by trial and, where the data names its subjects, by subject too."""
    result = _table(trials, data, "Table II", TABLE_II, QUANTITIES if data.source == "eeg" else ())
    result.notes.append(
        "By our count the paper's parameters are those of one class; ours are of all. "
        "Its data is the UCI EEG database with all 122 subjects; a subset is not directly "
        "comparable. A split by trial tests on people seen in training, unlike one by subject."
    )
    return result


def _table(
    trials: Trials, data: Dataset, name: str, paper: Table, judged: Container[str]
) -> Result:
    splits = [False] if data.subjects is None else [False, True]
    rows = trials.run(measure_split, [{"by_subject": each} for each in splits], data)
    rows = average(rows, "by_subject", "method")
    ours = {row["method"]: row for row in select(rows, by_subject=False)}
    comparisons = list(_compare(paper, ours, judged))
    comparisons += [
        Comparison(
            f"{row['method']} accuracy (%) by subject", "", f"{row['accuracy']:.2f}", "ours only"
        )
        for row in select(rows, by_subject=True)
    ]
    notes = [
        f"Ten training signals a class; K-SLD2 has ranks {data.ranks}. {RECONSTRUCTED} {BASELINES}",
        "Accuracies agree if within 2% of the paper's value, and other figures if within 10%.",
    ]
    return Result(f"{name} beside ours on {data}", rows, _draw(paper, rows), comparisons, notes)


def _compare(paper: Table, ours: dict[str, Row], judged: Container[str]) -> Iterator[Comparison]:
    for key, (label, spec, tolerance) in QUANTITIES.items():
        for method in paper | ours:
            theirs, mine = (side.get(method, {}).get(key) for side in (paper, ours))
            texts = ["" if value is None else format(value, spec) for value in (theirs, mine)]
            if theirs is not None and mine is not None:
                verdict = finding(abs(mine - theirs) <= tolerance * theirs, same_data=key in judged)
            elif mine is not None:
                verdict = "ours only"
            elif key == "accuracy":
                verdict = "not run"
            else:
                continue
            yield Comparison(f"{method} {label}", texts[0], texts[1], verdict)


def _draw(paper: Table, rows: list[Row]) -> Figure:
    figure, axes = panels(*({"ylabel": quantity.label} for quantity in QUANTITIES.values()))
    sides = {"the paper, on its data": paper}
    for by_subject, label in ((False, "ours"), (True, "ours, split by subject")):
        if chosen := select(rows, by_subject=by_subject):
            sides[label] = {row["method"]: row for row in chosen}
    width = 0.8 / len(sides)
    for panel, key in zip(axes, QUANTITIES, strict=True):
        methods = [m for m in METHODS if key in sides["ours"][m]]
        for k, (label, side) in enumerate(sides.items()):
            values, errors = (
                [side.get(m, {}).get(c, np.nan) for m in methods] for c in (key, f"{key}_se")
            )
            places = np.arange(len(methods)) + (k + 0.5) * width - 0.4
            bars = panel.bar(
                places, values, width, yerr=errors, label=label, color=("0.7", "C0", "C1")[k]
            )
            texts = [format(value, QUANTITIES[key].format) for value in values]
            panel.bar_label(bars, texts, fontsize=8, rotation=90, padding=3)
        panel.set_xticks(range(len(methods)), methods)
        panel.margins(y=0.15)
    figure.legend(*axes[0].get_legend_handles_labels(), loc="outside lower center", ncols=3)
    return figure
