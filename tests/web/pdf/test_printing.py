"""The printed book, as far as it can be checked without TeX."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

import svmlib
from tools import pdf
from web.bundle.node import ROOT
from web.pdf.print_tables import LINE, column_widths

TOC = """
format: jb-book
root: index
parts:
  - {caption: "Part I: Theory", numbered: 2, chapters: [{file: first}]}
  - {caption: Reference, chapters: [{file: primer}]}
"""
PAGE = """
# Chapter NAME

## A section

:::{prf:lemma} Squares
:label: lemma-NAME
$$ x^2 \\ge 0 $$ (eq-NAME)
:::

:::{prf:proof}
Look at the sign of α.
:::

::::{exercise} Cubes
:label: ex-NAME
Does {prf:ref}`lemma-NAME` hold for cubes?

:::{admonition} Hint
:class: dropdown
Try a negative number.
:::
::::

:::{solution} ex-NAME
:class: dropdown
It does not.
:::

:::{quick-check} qc-NAME
Is a square ever negative?

- [ ] Yes.
  > Try one.
- [x] No.
  > The lemma says so.
:::
"""
FRONT = """
# Front

Read [the primer](primer.md), {prf:ref}`lemma-first`
and {numref}`ex-first` ({prf:ref}`lemma-primer`).

| Link | Words |
|---|---|
| <a href="an/address/that/is/long/and/is/never/printed.html">1</a> | a few more of them |
"""


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    book = tmp_path_factory.mktemp("printed")
    shutil.copy(ROOT / "_config.yml", book)
    (book / "_toc.yml").write_text(TOC)
    (book / "index.md").write_text(FRONT)
    (book / "primer.md").write_text(PAGE.replace("NAME", "primer"), encoding="utf-8")
    bundle, _ = svmlib.explorers.soft_margin()._repr_mimebundle_()
    unattempted = new_output("stream", text="Not attempted yet")
    cells = [
        new_markdown_cell(PAGE.replace("NAME", "first")),
        new_code_cell("shown = 1", outputs=[new_output("display_data", bundle)]),
        new_code_cell("...", metadata={"tags": ["exercise"]}, outputs=[unattempted]),
        new_code_cell("plotting = 1", metadata={"tags": ["hide-input"]}),
        new_code_cell("plotting = 2", metadata={"tags": ["hide-cell"]}),
    ]
    notebook = new_notebook(cells=cells, metadata={"language_info": {"name": "python"}})
    nbformat.write(notebook, book / "first.ipynb")
    for builder in ("html", "latex"):
        program = Path(sys.executable).with_name("jupyter-book")
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("PYTHONPATH", str(ROOT))
            patch.setenv("GITHUB_REPOSITORY", "owner/name")
            subprocess.run([program, "build", book, "-W", "--builder", builder], check=True)
    return book / "_build"


@pytest.fixture(scope="module")
def tex(built):
    return (built / "latex" / "svm-book.tex").read_text(encoding="utf-8")


def test_numbers_are_those_of_the_web_pages(built, tex):
    pages = [(built / "html" / f"{name}.html").read_bytes() for name in ("first", "primer")]
    site = BeautifulSoup(b"".join(pages), "html.parser")
    online = [number.text.strip() for number in site.select(".caption-number")]
    printed = re.findall(r"\\begin\{svm(?:statement|exercise)\}\{(\w+ [\d.]+)", tex)
    assert printed == online == ["Lemma 1.1", "Exercise 1.1", "Lemma 1", "Exercise 1"]
    equations = re.findall(r"\\gdef\\theequation\{(.*?)\}", tex)
    assert equations == [link.text.strip("()") for link in site.select(".eqno")] == ["1.1", "1"]


def test_every_link_has_a_target(tex):
    plain = re.sub(r"\\detokenize\{(.*?)\}", r"\1", tex)
    links = set(re.findall(r"\\hyperref\[(.*?)\]", plain))
    links |= set(re.findall(r"\\svm(?:page|pointer\{\w+\})\{(.*?)\}", plain))
    assert links and links <= set(re.findall(r"\\label\{(.*?)\}", plain))


def test_folds_are_open_and_plotting_code_is_left_out(tex):
    styles = re.findall(r"\\begin\{svm(\w+)\}", tex)
    assert styles == ["statement", "proof", "exercise", "hint", "check", "solution", "hint"] * 2
    assert "{Exercise 1.1: Cubes" in tex and "{Solution to Exercise 1.1}" in tex
    assert "Try a negative number." in tex and "It does not." in tex
    assert "shown" in tex.partition(r"\svmpart")[2] and "plotting" not in tex
    assert "Not attempted" not in tex


def test_a_reference_has_a_page_unless_its_number_names_the_chapter(tex):
    assert r"\ref{" not in tex and "Exercise 1.1" in tex.partition(r"\svmpart")[0]
    assert re.findall(r"(.)\\svmpage\{(.*?)\}(.)", tex) == [
        ("(", "primer::doc", ")"),
        (" ", "primer:lemma-primer", ")"),
    ]


def test_each_exercise_and_check_says_where_its_answer_is(tex):
    assert re.findall(r"\\svmpointer\{(\w+)\}", tex) == ["Solution", "Answer"] * 2
    sections = re.findall(r"\\section\{(.*?)\}", tex)
    assert (
        sections == ["A section", "Solutions to the exercises", "Answers to the quick checks"] * 2
    )


def test_the_book_gives_its_web_address(tex):
    site = "https://owner.github.io/name/"
    assert rf"\sphinxurl{{{site}}}" in tex and rf"\href{{{site}first.html}}{{Live on the web" in tex


def test_markup_for_the_web_takes_no_room_in_a_table(tex):
    link, words = map(int, re.findall(r"\\X\{(\d+)\}", tex))
    assert link < words


def test_parts_stills_and_symbols(built, tex):
    assert re.findall(r"\\svmpart\{(.*?)\}\{(.*?)\}", tex) == [
        ("Part I", "Theory"),
        ("", "Reference"),
    ]
    [still] = (built / "latex").glob("explorer-*.pdf")
    assert still.stem in tex and "Live on the web" in tex
    assert rf"\svmsymbol{{{ord('α')}}}" in tex


def test_a_wordy_column_does_not_squeeze_a_long_name():
    narrow, wide = column_widths([["SGDClassifier"], ["many short words " * 40]])
    assert narrow > len("SGDClassifier") and narrow + wide == LINE


def test_faults_that_a_reader_would_see_are_found_in_the_log():
    seen = [
        "Missing character: There is no γ (U+03B3) in font [lmroman10-regular]",
        r"Overfull \hbox (24.55396pt too wide) in paragraph at lines 10--10",
        "LaTeX Warning: Reference `eq-a' on page 8 undefined on input line 644.",
    ]
    unseen = [r"Overfull \hbox (1.0003pt too wide) in paragraph at lines 15--15"]
    assert pdf.faults("\n".join(unseen + seen)) == seen


def test_missing_packages_are_named_in_one_line(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(SystemExit, match=r"\A.*apt-get install .*texlive-xetex.*\Z"):
        pdf.install_tex()
