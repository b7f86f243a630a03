import subprocess
import sys

import nbformat

from tools import ROOT
from tools.refresh_outputs import refresh
from web import plot_versions


def nbval(path):
    command = [sys.executable, "-m", "pytest", "--nbval", "-q", path.name]
    return subprocess.run(command, cwd=path.parent, capture_output=True, text=True)


def test_nbval_fails_on_a_wrong_number_until_the_outputs_are_refreshed(tmp_path):
    cell = nbformat.v4.new_code_cell(
        "import svmlib\nprint(svmlib.hard_margin([[0], [4]], [0, 1]).w)"
    )
    cell.outputs = [nbformat.v4.new_output("stream", text="[0.6]\n")]
    cell.execution_count = 1
    plot = nbformat.v4.new_code_cell("ax = svmlib.plots.points([[0, 0], [1, 1]], [0, 1])")
    path = tmp_path / "chapter.ipynb"
    nbformat.write(nbformat.v4.new_notebook(cells=[cell, plot]), path)

    stale = nbval(path)
    assert stale.returncode == 1 and "[0.6]" in stale.stdout and "[0.5]" in stale.stdout
    refresh(path)
    assert nbval(path).returncode == 0
    (output,) = nbformat.read(path, 4).cells[1].outputs
    files = plot_versions.unpack(output.metadata[plot_versions.KEY])
    assert b"<svg" in files[plot_versions.NARROW] and files[plot_versions.PRINTED][:4] == b"%PDF"


def test_every_plot_of_the_book_has_its_vector_versions():
    only_bitmaps = {
        path.name
        for path in ROOT.glob("chapters/*.ipynb")
        for cell in nbformat.read(path, 4).cells
        for output in cell.get("outputs", [])
        if "image/png" in output.get("data", {})
        and plot_versions.SLIDE not in output.metadata.get(plot_versions.KEY, {})
    }
    assert not only_bitmaps, "Run `make outputs` on these."
