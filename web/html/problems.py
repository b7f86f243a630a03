"""The directives of the Practise page and the mock exam, and what they show with no script."""

import html
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

from svmlib.exercises.problems import KINDS, generate
from svmlib.exercises.problems.draws import Draws
from svmlib.exercises.problems.exams import core_kinds, spread
from web.chapter_text import title_of
from web.html.figures import cached
from web.html.markup import json_script, raw_html
from web.html.pictures import printed_picture, themed_pictures
from web.page.problems.requests import drawn, question

EXAMPLE_SEED, OPENING_SEED, SAMPLE_SEED = 1, 2, 3
SAMPLE_LENGTH = 8
FIGURE_INCHES = 3.2


class solution_figure(nodes.General, nodes.Element):
    """Stands for a worked example's figure until the builder is known."""


def starred_title(name: str) -> str:
    return "★ " * KINDS[name].starred + KINDS[name].title


def new_problem(fragment: str, title: str, words: str, page: str = "") -> nodes.raw:
    attributes = f'href="{page}#{fragment}" aria-label="{words}: {html.escape(title)}"'
    return raw_html(f'<a class="new-problem needs-script" {attributes}>{words}</a>')


class ProblemDirective(SphinxDirective):
    def chapters(self) -> list[dict[str, Any]]:
        """The book's chapters that have kinds, each with its title and its kinds."""
        found: dict[str, dict[str, Any]] = {}
        for name, kind in KINDS.items():
            page = f"chapters/{kind.chapter}"
            if page not in self.env.found_docs:
                continue
            if page not in found:
                path = Path(self.env.doc2path(page))
                self.env.note_dependency(str(path))
                found[page] = {"name": kind.chapter, "title": title_of(path), "kinds": []}
            entry = {"name": name, "title": kind.title, "starred": kind.starred}
            found[page]["kinds"].append(entry)
        return list(found.values())

    def core(self) -> list[str]:
        listed = {chapter["name"] for chapter in self.chapters()}
        return [name for name in core_kinds() if KINDS[name].chapter in listed]

    def host(self, mode: str, data: object, fallback: str) -> list[nodes.Node]:
        note = f'<p class="problems-fallback">{fallback}</p>'
        markup = f'<div class="problems-host" data-mode="{mode}">{note}{json_script(data)}</div>'
        return [raw_html(markup)]

    def section(self, label: str, title: str) -> nodes.section:
        section = nodes.section("", nodes.title("", title), names=[label])
        self.state.document.note_explicit_target(section)
        return section

    def fold(self, title: str, text: str) -> nodes.admonition:
        content = self.parse_text_to_nodes(text)
        return nodes.admonition("", nodes.title("", title), *content, classes=["dropdown"])


class PracticeDirective(ProblemDirective):
    def run(self) -> list[nodes.Node]:
        openings = [question(name, OPENING_SEED) for name in self.core()]
        data = {"chapters": self.chapters(), "openings": openings}
        fallback = "New problems need JavaScript. The worked examples, listed below, do not."
        return self.host("practice", data, fallback)


class ExamDirective(ProblemDirective):
    def run(self) -> list[nodes.Node]:
        if "chapters/practise" not in self.env.found_docs:
            raise self.error("The exam's results link to chapters/practise. List it in _toc.yml.")
        usual = {KINDS[name].chapter for name in self.core()}
        chapters = [
            {"name": chapter["name"], "title": chapter["title"], "usual": chapter["name"] in usual}
            for chapter in self.chapters()
            if core_kinds([chapter["name"]])
        ]
        fallback = "A new exam needs JavaScript. The sample paper below does not."
        return self.host("exam", {"chapters": chapters}, fallback)


class KindsDirective(ProblemDirective):
    """A section for each chapter, labelled practise-CHAPTER, with links to its kinds."""

    def run(self) -> list[nodes.Node]:
        sections: list[nodes.Node] = []
        for chapter in self.chapters():
            name, items = chapter["name"], nodes.bullet_list(bullet="-", classes=["kinds"])
            for kind in chapter["kinds"]:
                words = f"{{ref}}`{starred_title(kind['name'])} <example-{kind['name']}>`"
                if "chapters/worked_examples" not in self.env.found_docs:
                    words = starred_title(kind["name"])
                line = nodes.paragraph("", "", *self.parse_inline(words)[0])
                line += new_problem(f"kind={kind['name']}", kind["title"], "New problem")
                items += nodes.list_item("", line)
            section = self.section(f"practise-{name}", chapter["title"])
            if core_kinds([name]):
                mix = new_problem(f"from={name}", chapter["title"], "Practise this chapter")
                section += nodes.paragraph("", "", mix)
            section += items
            sections.append(section)
        return sections


class ExamplesDirective(ProblemDirective):
    """A section for each chapter, with an example of each kind, labelled example-KIND."""

    def run(self) -> list[nodes.Node]:
        sections: list[nodes.Node] = []
        for chapter in self.chapters():
            section = self.section(f"examples-{chapter['name']}", chapter["title"])
            for kind in chapter["kinds"]:
                name, problem = kind["name"], generate(kind["name"], EXAMPLE_SEED)
                example = self.section(f"example-{name}", starred_title(name))
                example += self.parse_text_to_nodes(problem.question)
                example += self.fold("Solution", problem.solution)
                if problem.solution_figure:
                    example[-1] += solution_figure(kind=name)
                link = new_problem(f"kind={name}", kind["title"], "Another one", "practise.html")
                if "chapters/practise" in self.env.found_docs:
                    example += nodes.paragraph("", "", link)
                section += example
            sections.append(section)
        return sections


class SamplePaperDirective(ProblemDirective):
    def run(self) -> list[nodes.Node]:
        names = spread(self.core(), SAMPLE_LENGTH, Draws("sample"))
        questions, key = [], []
        for number, name in enumerate(names, 1):
            problem = generate(name, SAMPLE_SEED)
            questions.append(self.fold(f"Question {number}", problem.question))
            key.append(f"{number}. {problem.answers}.")
        new_page = nodes.raw("", r"\clearpage", format="latex")
        return [*questions, new_page, self.fold("Answers", "\n".join(key))]


def picture_of(app: Sphinx, kind: str, page: str) -> nodes.Node:
    from svmlib.explorers import still  # Importing matplotlib would slow every other page's build.

    scene = drawn(generate(kind, EXAMPLE_SEED).solution_figure)
    assert scene
    file_format = "svg" if app.builder.format == "html" else "pdf"
    name = f"example-{kind}.{file_format}"
    content = cached(app, name, lambda: still.draw(scene, {}, file_format, FIGURE_INCHES))
    if file_format == "svg":
        return raw_html(themed_pictures(app, page, scene["sentence"], content.read_bytes()))
    image = printed_picture(app, name, content.read_bytes())
    image["width"], image["align"] = "45%", "center"
    return image


def draw_figures(app: Sphinx, tree: nodes.document, page: str) -> None:
    for node in list(tree.findall(solution_figure)):
        node.replace_self(picture_of(app, node["kind"], page))


def setup(app: Sphinx) -> None:
    app.connect("doctree-resolved", draw_figures, priority=250)
    app.add_directive("svm-practice", PracticeDirective)
    app.add_directive("svm-exam", ExamDirective)
    app.add_directive("svm-kinds", KindsDirective)
    app.add_directive("svm-examples", ExamplesDirective)
    app.add_directive("svm-sample-paper", SamplePaperDirective)
