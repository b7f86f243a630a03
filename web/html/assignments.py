"""The `svm-assignment` directive, and the student versions that it offers for download."""

import shutil
from importlib import metadata
from pathlib import Path
from typing import ClassVar

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.application import Sphinx
from sphinx.errors import ExtensionError
from sphinx.util.docutils import SphinxDirective

import svmcourse
from svmcourse import storage
from svmcourse.errors import CourseError
from svmcourse.locations import masters_in
from web.chapter_text import markdown_of
from web.html.markup import raw_html

# The folder's name in the site, and in Binder, where binder/postBuild fills it.
FOLDER = "handouts"


def masters_of(app: Sphinx) -> dict[str, Path]:
    return masters_in(Path(app.srcdir) / "assignments")


def student_version(app: Sphinx, master: Path) -> Path:
    """Cached, because otter takes seconds to import. A leak stops the build."""
    inputs = [master, *sorted(Path(svmcourse.__file__).parent.rglob("*.py"))]
    content = b"".join(path.read_bytes() for path in inputs)
    repository = app.config.svm_repository
    key = storage.digest(content + f"{metadata.version('otter-grader')} {repository}".encode())
    cached = Path(app.doctreedir) / FOLDER / f"{master.stem}-{key}.ipynb"
    if not cached.exists():
        from svmcourse.release.master import read_master
        from svmcourse.release.release import write_notebook

        try:
            write_notebook(cached, read_master(master, repository=repository).student)
        except CourseError as error:
            raise ExtensionError(str(error)) from error
    return cached


def opening_paragraph(notebook: Path) -> str:
    """The paragraph under the title."""
    paragraphs = markdown_of(notebook).split("\n\n")
    return " ".join(paragraphs[1].split())


class AssignmentCard(SphinxDirective):
    """Describes the assignment that it names, in the master's own words, and links to it."""

    required_arguments = 1

    def run(self) -> list[nodes.Node]:
        name = self.arguments[0]
        master = masters_of(self.env.app).get(name)
        if master is None:
            raise self.error(f"There is no assignments/{name}.ipynb.")
        self.env.note_dependency(str(master))
        summary = opening_paragraph(student_version(self.env.app, master))
        path = f"{FOLDER}/{master.name}"
        address = "../" * self.env.docname.count("/") + path
        links = [f'<a href="{address}" download>Download {master.name}</a>']
        if repository := self.config.svm_repository:
            links[:0] = [
                f'<a href="{repository.colab(path)}">Open in Colab</a>',
                f'<a href="{repository.binder(path)}">Open in Binder</a>',
            ]
        buttons = f'<nav class="launch" aria-label="Work on {name}">{" ".join(links)}</nav>'
        return [*self.parse_text_to_nodes(summary), raw_html(buttons)]


class InstallCommands(SphinxDirective):
    """How a student installs svmlib: by its address if known, so as to keep no copy of a master.

    With `:solutions:`, how someone without an instructor installs the grader and the masters.
    """

    option_spec: ClassVar = {"solutions": directives.flag}

    def run(self) -> list[nodes.Node]:
        repository = self.config.svm_repository
        lead = "With git installed, run" if repository else "In the book's source folder, run"
        extra = "course" if "solutions" in self.options else "chapters"
        requirement = repository.requirement(extra) if repository else f".[{extra}]"
        commands = f'pip install "{requirement}"'
        if "solutions" not in self.options:
            commands += " jupyterlab\njupyter lab"
        elif repository:
            commands += f'\npip install "{repository.masters_requirement}"'
        else:
            commands += " ./assignments"
        return self.parse_text_to_nodes(f"{lead}\n\n```console\n{commands}\n```")


def write_student_versions(app: Sphinx, error: Exception | None) -> None:
    if error or app.builder.format != "html" or "chapters/assignments" not in app.env.found_docs:
        return
    folder = Path(app.outdir) / FOLDER
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    for master in masters_of(app).values():
        shutil.copyfile(student_version(app, master), folder / master.name)


def setup(app: Sphinx) -> None:
    app.add_directive("svm-assignment", AssignmentCard)
    app.add_directive("svm-install", InstallCommands)
    app.connect("build-finished", write_student_versions, priority=400)
