import json

import pytest
from click.testing import CliRunner

from kronproof.cli.group import kronproof
from kronproof.experiments import EXPERIMENTS, run
from kronproof.experiments.trials import column


def quick(name, **settings):
    result = run(name, trials=1, jobs=1, **settings)
    return result, {each.quantity: each.finding for each in result.comparisons}


def command(*words):
    return CliRunner().invoke(kronproof, ["experiment", *map(str, words)])


def test_figure1_matches_the_paper_as_a_norm_but_not_squared():
    result, findings = quick("minimax-figure1")
    assert (column(result.rows, "ratio") < 1).all()
    assert findings["Unstructured norm, p = 128"] == "agrees"
    assert findings["Unstructured MSE, p = 128"] == "differs"


def test_the_lower_bounds_lie_under_the_risk():
    for row in quick("minimax-risk")[0].rows:
        assert 0 < row["repaired"] < row["printed"] < row["sharpened"] < row["risk"]
        assert row["risk"] < 4 * row["sharpened"]


def test_error_curves_have_the_predicted_slopes():
    result, findings = quick("error-curves")
    assert set(findings.values()) == {"agrees", "ours only"}
    assert float(result.comparisons[-1].ours) > 1e-4


def test_noise_lowers_accuracy():
    accuracy = column(quick("noise-sweep")[0].rows, "accuracy", method="K-SLD2")
    assert accuracy[0] == 100 and accuracy[-1] < 80


def test_training_raises_accuracy():
    accuracy = column(quick("training-size", classes=4)[0].rows, "accuracy", method="SSL")
    assert accuracy[-1] > accuracy[0]


@pytest.mark.parametrize("name", ["table1", "table2"])
def test_other_data_neither_confirms_nor_contradicts_a_table(name):
    assert set(quick(name, classes=2)[1].values()) == {"other data", "ours only", "not run"}


def test_one_process_many_and_a_cluster_give_the_same_numbers():
    distributed = pytest.importorskip("distributed")
    settings, calls = {"classes": 3, "trials": 3, "seed": 5}, []
    alone = run("convergence", jobs=1, progress=lambda *call: calls.append(call), **settings).rows
    assert calls == [(0, 3), (1, 3), (2, 3), (3, 3)]
    assert run("convergence", jobs=1, **settings | {"seed": 6}).rows != alone
    assert run("convergence", jobs=2, **settings).rows == alone
    with distributed.LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0", "dashboard": False},
    ) as cluster:
        assert run("convergence", scheduler=cluster.scheduler_address, **settings).rows == alone


def test_the_command_lists_the_experiments():
    assert [line.split()[0] for line in command().output.splitlines()] == list(EXPERIMENTS)


def test_the_command_writes_a_figure_and_its_numbers(tmp_path):
    words = ["convergence", "--trials=1", "--jobs=1", "--classes=2", "--ranks=2x3", "--out"]
    assert "ranks (2, 3)" in command(*words, tmp_path / "new").output
    assert (tmp_path / "new" / "convergence.png").read_bytes().startswith(b"\x89PNG")
    saved = json.loads((tmp_path / "new" / "convergence.json").read_text(encoding="utf-8"))
    assert json.loads(command(*words, tmp_path, "--json").stdout) == saved


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["tabel1"], "table1"),
        (["table1", "--data", __file__], "must be a .mat or .npz"),
        (["table1", "--ranks", "9,9"], "above the size 8"),
        (["table1", "--shape", "8.5"], "positive integers"),
        (["table1", "--scheduler", ""], "address is empty"),
        (["noise-sweep", "--classes", 2], "draws its own signals"),
    ],
)
def test_bad_usage_gets_one_line(words, cause, tmp_path):
    result = command(*words, "--out", tmp_path)
    assert result.exit_code == 2 and cause in result.output
