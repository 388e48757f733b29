"""Every notebook runs from top to bottom, and is stored with clean outputs."""

import json
import re
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

NOTEBOOKS = sorted((Path(__file__).parents[1] / "notebooks").glob("*.ipynb"))
each_notebook = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)


def code_cells(notebook):
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def test_there_are_notebooks():
    assert NOTEBOOKS


@each_notebook
def test_it_runs(path, tmp_path):
    stored, fresh = (nbformat.read(path, as_version=4) for _ in range(2))
    NotebookClient(fresh, timeout=300, resources={"metadata": {"path": tmp_path}}).execute()
    for before, after in zip(code_cells(stored), code_cells(fresh), strict=True):
        assert after.outputs or not before.outputs, before.source


@each_notebook
def test_its_stored_outputs_are_from_one_clean_run(path):
    cells = code_cells(nbformat.read(path, as_version=4))
    assert [cell.execution_count for cell in cells] == list(range(1, len(cells) + 1))
    outputs = [output for cell in cells for output in cell.outputs]
    assert outputs
    for output in outputs:
        assert output.output_type != "error"
        assert output.get("name") != "stderr"
        shown = [value for kind, value in output.get("data", {}).items() if kind != "image/png"]
        text = json.dumps([output.get("text"), shown])
        assert not re.search(r"/(home|root|tmp|usr|work|Users)/|site-packages", text)
