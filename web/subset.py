"""Publish only what _toc.yml lists: references to the other chapters become plain words."""

import json
import posixpath
import re
import shutil
from pathlib import Path
from typing import Any

from docutils.nodes import make_id
from sphinx.application import Sphinx
from sphinx.config import Config

from web.chapter_text import markdown_of, title_of
from web.html import assignments, figures
from web.notebooks.plain_markdown import LINK, ROLE

LABEL = re.compile(r"^\(([\w-]+)\)= *$|^ *:(?:label|name): *([\w-]+)|\$\$ *\(([\w-]+)\)", re.M)
UNTITLED_LINK = re.compile(r"\[\]\((?P<file>[\w./-]+)\.(?:ipynb|md)\)")
NOUNS = {"eq": "an equation", "fig": "a figure", "ex": "an exercise", "alg": "an algorithm"}
NOUNS |= {"def": "a definition", "exa": "an example"}
NOUNS |= dict.fromkeys(["thm", "lem", "cor"], "a result")


def figure_in(cell: dict[str, Any]) -> dict[str, str]:
    return cell["metadata"].get("mystnb", {}).get("figure", {})


def describe(path: Path) -> dict[str, Any]:
    """The title and the labels of a page, which Sphinx will not read."""
    labels = ["".join(groups) for groups in LABEL.findall(markdown_of(path))]
    if path.suffix == ".ipynb":
        cells = json.loads(path.read_bytes())["cells"]
        labels += [figure_in(cell)["name"] for cell in cells if "name" in figure_in(cell)]
    return {"title": title_of(path), "labels": sorted(map(make_id, labels))}


def find_omitted(app: Sphinx, config: Config) -> None:
    paths = sorted([*app.srcdir.glob("chapters/*.ipynb"), *app.srcdir.glob("chapters/*.md")])
    listed = {posixpath.splitext(name)[0] for name in config.external_site_map}
    pages = {f"chapters/{path.stem}": path for path in paths}
    config.svm_omitted = {page: describe(pages[page]) for page in pages if page not in listed}
    if config.svm_omitted:
        print(f"Left out, as _toc.yml does not list them: {', '.join(config.svm_omitted)}.")


def unlink_omitted(myst: str, page: str, omitted: dict[str, dict[str, Any]]) -> str:
    """A reference to a label that no chapter has is left alone, and so still fails the build."""
    homes = {label: name for name, facts in omitted.items() for label in facts["labels"]}

    def home_of(label: str) -> str:
        generated = "chapters/practise" if label.startswith("practise-") else ""
        return homes.get(make_id(label), generated)

    def link(match: re.Match[str]) -> str:
        if match["file"]:
            home = posixpath.normpath(posixpath.join(posixpath.dirname(page), match["file"]))
        else:
            home = home_of(match["anchor"] or "")
        if home not in omitted:
            return match[0]
        words = match.groupdict().get("words") or f"*{omitted[home]['title']}*"
        return f"{words} (not in this edition)"

    def role(match: re.Match[str]) -> str:
        home = home_of(match["target"])
        if match["role"].startswith("cite") or home not in omitted:
            return match[0]
        if match["words"]:
            return f"{match['words']} (not in this edition)"
        noun = NOUNS.get(match["target"].split("-")[0], "a section")
        if re.search(r"(\A|[.?!]\s|\n\n)\Z", match.string[: match.start()]):
            noun = noun.capitalize()
        words = f"{noun} in *{omitted[home]['title']}*"
        # An equation's number follows its name, as in "the dual problem (4.7)".
        return f"({words})" if match["role"] == "eq" else words

    return ROLE.sub(role, LINK.sub(link, UNTITLED_LINK.sub(link, myst)))


def unlink_in_notebook(notebook: dict[str, Any], page: str, config: Config) -> None:
    for cell in notebook["cells"] if config.svm_omitted else []:
        if cell["cell_type"] == "markdown":
            cell["source"] = unlink_omitted("".join(cell["source"]), page, config.svm_omitted)
        elif "caption" in (figure := figure_in(cell)):
            figure["caption"] = unlink_omitted(figure["caption"], page, config.svm_omitted)


def unlink_in_source(app: Sphinx, page: str, source: list[str]) -> None:
    if not app.config.svm_omitted:
        return
    if Path(app.env.doc2path(page)).suffix == ".ipynb":
        notebook = json.loads(source[0])
        unlink_in_notebook(notebook, page, app.config)
        source[0] = json.dumps(notebook)
    else:
        source[0] = unlink_omitted(source[0], page, app.config.svm_omitted)


def remove_omitted(app: Sphinx) -> None:
    """Sphinx would keep what an earlier build wrote, and it would be published."""
    for page in app.config.svm_omitted:
        alone = app.outdir.glob(f"{figures.FOLDER}/{posixpath.basename(page)}-*.html")
        for path in [app.outdir / f"{page}.html", *alone]:
            path.unlink(missing_ok=True)
    if "chapters/assignments" in app.config.svm_omitted:
        shutil.rmtree(app.outdir / assignments.FOLDER, ignore_errors=True)


def setup(app: Sphinx) -> None:
    app.add_config_value("svm_omitted", {}, "env")
    app.connect("config-inited", find_omitted, priority=950)
    app.connect("builder-inited", remove_omitted)
    app.connect("source-read", unlink_in_source)
