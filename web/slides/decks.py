"""Write a deck for each list in slides/, and give the `slides` role that links to one."""

import shutil
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

import yaml
from bs4 import Tag
from docutils import nodes
from sphinx.application import Sphinx
from sphinx.errors import ExtensionError
from sphinx.util import logging
from sphinx.util.docutils import SphinxRole

from web.slides.parts import MissingPartError, Page
from web.slides.plots import enlarge_plots

logger = logging.getLogger(__name__)

FOLDER, GLOSSARY = "slides", "glossary"
WIDE = 1.75  # A picture of this shape, or wider, goes above its words and not beside them.

Entry = tuple[str, list[str]]  # a slide's title, and the names of its parts


@dataclass(frozen=True)
class Slide:
    title: str
    layout: str
    content: str
    source: str


def read_list(path: Path) -> tuple[str, dict[str, list[Entry]]]:
    """The lecture's title, and its slides by chapter."""
    try:
        chapters = yaml.load(path.read_text(encoding="utf-8"), yaml.BaseLoader)
        return chapters.pop("title"), {
            chapter: [
                (title, [name.strip() for name in names.split(",")])
                for slide in slides
                for title, names in slide.items()
            ]
            for chapter, slides in chapters.items()
        }
    except (yaml.YAMLError, AttributeError, KeyError, TypeError) as error:
        form = "a title, and under each chapter's name, lines of the form '- Title: part, part'"
        raise ExtensionError(f"{FOLDER}/{path.name} must hold {form}. ({error})") from error


def is_published(app: Sphinx, chapter: str) -> bool:
    return f"chapters/{chapter}" not in app.config.svm_omitted


def has_deck(app: Sphinx, path: Path) -> bool:
    """A lecture is left out with its first chapter."""
    return all(is_published(app, chapter) for chapter in list(read_list(path)[1])[:1])


def layout_of(parts: list[Tag]) -> str:
    if any(part.select(".explorer-host") for part in parts):
        return "explorer"
    if any(part.css.match(".quick-check") for part in parts):
        return "check"
    for part in parts:
        if part.name == "figure" and (image := part.select_one("img[width]")):
            is_wide = int(str(image["width"])) >= WIDE * int(str(image["height"]))
            return "wide-picture" if is_wide else "picture"
    return "formulas" if all(part.css.match("div.math") for part in parts) else "words"


def make_slide(app: Sphinx, chapter: str, title: str, named: list[tuple[Page, str]]) -> Slide:
    parts = [page.copy(name) for page, name in named]
    for part in parts:
        enlarge_plots(app, chapter, part)
        for host in part.select(".explorer-host"):
            host["data-stage"] = host["data-prevent-swipe"] = ""
    content = "".join(page.markup(part) for (page, _), part in zip(named, parts, strict=True))
    page, name = min(named, key=lambda pair: pair[1].startswith("term-"))
    return Slide(title, layout_of(parts), content, page.link_to(name))


def slides_of(app: Sphinx, path: Path, page_of: Callable[[str], Page]) -> Iterator[Slide]:
    for chapter, entries in read_list(path)[1].items():
        if not is_published(app, chapter):
            continue
        if f"chapters/{chapter}" not in app.env.found_docs:
            logger.warning(f"{FOLDER}/{path.name}: there is no chapter '{chapter}'.")
            continue
        for title, names in entries:
            homes = [(GLOSSARY if name.startswith("term-") else chapter, name) for name in names]
            named = [(page_of(home), name) for home, name in homes if is_published(app, home)]
            try:
                if named:
                    yield make_slide(app, chapter, title, named)
            except MissingPartError as error:
                logger.warning(
                    f"{FOLDER}/{path.name}: the slide '{title}' needs '{error}', which is not in "
                    f"the {GLOSSARY if str(error).startswith('term-') else f'chapter {chapter}'}."
                )


def write_decks(app: Sphinx, error: Exception | None) -> None:
    if error or app.builder.format != "html":
        return
    folder, page_of = app.outdir / FOLDER, cache(partial(Page, Path(app.outdir)))
    shutil.rmtree(folder, ignore_errors=True)
    for path in filter(partial(has_deck, app), sorted(app.srcdir.glob(f"{FOLDER}/*.yml"))):
        context = {
            "lecture": path.stem.replace("-", " ").capitalize(),
            "title": read_list(path)[0],
            "book": app.config.html_title,
            "home": app.config.root_doc,
            "slides": list(slides_of(app, path, page_of)),
        }
        markup = app.builder.templates.render("slides.html", context | app.config.html_context)
        folder.mkdir(exist_ok=True)
        (folder / f"{path.stem}.html").write_text(markup, encoding="utf-8")


class SlidesRole(SphinxRole):
    """{slides}`lecture-1` links to that deck. The link is raw HTML, so the PDF goes without."""

    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        path = self.env.srcdir / FOLDER / f"{self.text}.yml"
        if not path.exists():
            logger.warning(f"There is no {FOLDER}/{path.name}.", location=self.get_location())
            return [], []
        self.env.note_dependency(str(path))
        if not has_deck(self.env.app, path):
            return [], []
        address = "../" * self.env.docname.count("/") + f"{FOLDER}/{path.stem}.html"
        label = f"Slides of {path.stem.replace('-', ' ')}"
        link = f'<a href="{address}" aria-label="{label}">slides</a>'
        return [nodes.raw("", f"({link})", format="html")], []


def setup(app: Sphinx) -> None:
    app.add_role("slides", SlidesRole())
    app.connect("build-finished", write_decks)
