"""Turns a master notebook into its student and solved versions, by way of `otter assign`."""

import ast
import random
import re
import shutil
import tempfile
from dataclasses import dataclass, replace
from pathlib import Path

import nbformat
from IPython.core.inputtransformer2 import TransformerManager
from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell, new_raw_cell
from otter.assign import Assignment as OtterAssignment
from otter.assign.blocks import (
    BlockType,
    extract_all_fenced_otter_cells,
    get_cell_config,
    is_block_boundary_cell,
)
from otter.assign.output import write_output_directories
from otter.test_files import ExceptionTestFile

from svmcourse import storage
from svmcourse.assignment import PUBLIC_SEED, SEED_LINE, Assignment, GivenCell, Question, with_seed
from svmcourse.errors import CourseError
from svmcourse.inputs.answers import blank_answer
from svmcourse.inputs.sheets import fold
from svmcourse.judge.judge import parameters
from svmcourse.marks.columns import ADJUSTMENT, COMMENT, DERIVED, TOTAL
from svmcourse.release.handout import make_self_contained, set_up_source
from svmcourse.release.leaks import Secrets, find_leaks
from svmcourse.repository import Repository

RESERVED_NAMES = {*DERIVED, TOTAL, ADJUSTMENT, COMMENT}
UNSUPPORTED = (
    "files",
    "autograder_files",
    "student_files",
    "plugins",
    "environment",
    "requirements",
)
FRESH_SEEDS = range(1, 10**9)
OWNER = "svm_question"


@dataclass(frozen=True)
class Master:
    assignment: Assignment
    student: NotebookNode
    solved: NotebookNode

    @property
    def questions(self) -> list[Question]:
        return self.assignment.questions


@dataclass
class Outline:
    """One question's cells in the master, by the block that holds them."""

    config: dict
    blocks: dict[BlockType, list[NotebookNode]]

    def text(self, block: BlockType) -> str:
        cells = self.blocks.get(block, [])
        return "\n\n".join(cell.source for cell in cells if cell.cell_type == "markdown")


def outline(notebook: NotebookNode) -> list[Outline]:
    """Find the questions, note on each cell whose it is, and add the cells for written answers."""
    questions: list[Outline] = []
    open_blocks: list[BlockType] = []
    cells = []
    for cell in extract_all_fenced_otter_cells([c for c in notebook.cells if c.source.strip()]):
        begun = next((block for block in BlockType if is_block_boundary_cell(cell, block)), None)
        if begun is BlockType.QUESTION:
            questions.append(Outline(get_cell_config(cell), {}))
        if begun and questions:
            question = questions[-1]
            needs_cell = question.config.get("manual") and BlockType.PROMPT not in question.blocks
            if begun is BlockType.SOLUTION and needs_cell:
                name = question.config["name"]
                answer = new_markdown_cell(blank_answer(name), metadata={OWNER: name})
                cells += [new_raw_cell("# BEGIN PROMPT"), answer, new_raw_cell("# END PROMPT")]
                question.blocks[BlockType.PROMPT] = [answer]
            open_blocks.append(begun)
        elif open_blocks and is_block_boundary_cell(cell, open_blocks[-1], end=True):
            open_blocks.pop()
        elif open_blocks:
            questions[-1].blocks.setdefault(open_blocks[-1], []).append(cell)
            cell.metadata[OWNER] = questions[-1].config["name"]
        cells.append(cell)
    notebook.cells = cells
    return questions


def has_seed(notebook: NotebookNode) -> bool:
    return any(c.cell_type == "code" and SEED_LINE.search(c.source) for c in notebook.cells)


def plant_seed(notebook: NotebookNode, seed: int) -> None:
    if seed != PUBLIC_SEED and not has_seed(notebook):
        raise CourseError("--seed would change nothing, as no code cell has a line `SEED = 0`.")
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.source = with_seed(cell.source, seed)


def assign(notebook: NotebookNode, name: str) -> tuple[NotebookNode, NotebookNode, dict[str, str]]:
    """otter's student version, solved version and test files."""
    config = OtterAssignment(require_valid_keys=True)
    config.update({"export_cell": False, "tests": {"ok_format": False}})
    with tempfile.TemporaryDirectory() as folder:
        config.master, config.result = Path(folder, f"{name}.ipynb"), Path(folder)
        nbformat.write(notebook, config.master)
        try:
            write_output_directories(config)
            files = Path(config.generate_tests_dir).glob("*.py")
            tests = {file.stem: file.read_text() for file in files}
        finally:
            if config.generate_tests_dir:
                shutil.rmtree(config.generate_tests_dir)
        if config.tests.ok_format or config.tests.files:
            raise CourseError("Set `ok_format: false` and `files: false` under `tests:`.")
        used = [key for key in UNSUPPORTED if getattr(config, key)]
        if used or config.seed.variable or config.seed_required:
            raise CourseError(f"svm-course does not support otter's `{[*used, 'seed'][0]}`.")
        student = nbformat.read(config.get_stu_path(config.notebook_basename), 4)
        return student, nbformat.read(config.ag_notebook_path, 4), tests


def make_question(found: Outline, tests: str) -> Question:
    name, manual = str(found.config["name"]), bool(found.config.get("manual"))
    if not re.fullmatch(r"\w[\w.-]*", name) or fold(name) in RESERVED_NAMES:
        raise CourseError(f"A question cannot be called {name!r}: it names a column of marks.")
    if manual == bool(tests):
        raise CourseError(f"Question {name} must have either tests or `manual: true`.")
    points = (
        found.config.get("points", 1) if manual else ExceptionTestFile.from_string(tests).possible
    )
    prompt, answer = found.text(BlockType.QUESTION), found.text(BlockType.SOLUTION)
    return Question(name, round(points, 6), manual, prompt, answer, tests)


def imports_in(code: list[str]) -> dict[str, str]:
    statements = {}
    for source in code:
        for node in ast.parse(TransformerManager().transform_cell(source)).body:
            if isinstance(node, ast.Import | ast.ImportFrom):
                for alias in node.names:
                    statements[alias.asname or alias.name.split(".")[0]] = ast.unparse(node)
    return statements


def libraries_in(code: list[str]) -> list[str]:
    """What the fork server should import ahead. svmlib loads its parts on first use."""
    text = "\n".join(code)
    imported = re.findall(r"^\s*(?:from|import) ([A-Za-z]\w*(?:\.\w+)*)", text, re.MULTILINE)
    used = re.findall(r"\bsvmlib(?:\.[A-Za-z]\w*)+", text)
    plotting = ["matplotlib.pyplot"] if "svmlib.plots" in text else []
    return sorted({*imported, *used, *plotting} - {"otter"})


def settle(notebook: NotebookNode) -> list[GivenCell]:
    """Give the cells ids that are the same at every release, and take off the owners' notes."""
    notebook.nbformat_minor = 5
    given = []
    for position, cell in enumerate(notebook.cells):
        cell.id = storage.digest(f"{position} {cell.source}".encode())[:12]
        given.append(GivenCell(cell.id, cell.source, cell.metadata.pop(OWNER, None)))
    return given


def code_of(notebook: NotebookNode) -> list[str]:
    return [cell.source for cell in notebook.cells if cell.cell_type == "code"]


def convert(notebook: NotebookNode, name: str, seed: int, repository: Repository | None) -> Master:
    notebook.metadata.pop("widgets", None)  # the state of outputs that are about to be cleared
    notebook.nbformat_minor = 5
    for position, cell in enumerate(notebook.cells):
        cell.id = f"cell-{position}"
    plant_seed(notebook, seed)
    outlines = outline(notebook)
    student, solved, tests = assign(notebook, name)
    questions = [make_question(found, tests.get(found.config["name"], "")) for found in outlines]
    if not questions or len({fold(question.name) for question in questions}) < len(questions):
        raise CourseError("It needs at least one question, and a different name for each.")
    secrets = [
        Secrets(
            question,
            found.blocks.get(BlockType.SOLUTION, []),
            found.blocks.get(BlockType.TESTS, []),
        )
        for question, found in zip(questions, outlines, strict=True)
    ]
    if leaks := find_leaks(student, secrets):
        raise CourseError("The student version would give too much away:\n  " + "\n  ".join(leaks))

    settle(solved)
    code = code_of(solved)
    imports = imports_in(code)
    files = [ExceptionTestFile.from_string(source) for source in tests.values()]
    names = {name for file in files for case in file.test_cases for name in parameters(case)}
    if "env" in names:
        raise CourseError("A test cannot take `env`: name each answer as a parameter.")
    answers = sorted(names - set(imports))
    given = settle(student)
    assignment = Assignment(
        name, seed, questions, given, code, answers, imports, libraries_in(code)
    )

    # These are the tests that the leak check has just read.
    set_up = set_up_source(assignment, student.metadata.otter.pop("tests", {}), repository)
    student.metadata.otter.pop("OK_FORMAT", None)  # otter refuses one without the other
    for version in (student, solved):
        make_self_contained(version, set_up)
    owners = {cell.id: cell.question for cell in given}
    given = [GivenCell(cell.id, cell.source, owners.get(cell.id)) for cell in student.cells]
    return Master(replace(assignment, given=given, solution=code_of(solved)), student, solved)


def read_master(
    path: Path, seed: int | None = PUBLIC_SEED, repository: Repository | None = None
) -> Master:
    """With `seed=None`, a master that has a seed gets a fresh one.

    The handout installs svmlib from `repository` where it is missing.
    Raises CourseError if the master is malformed or its student version would leak.
    """
    try:
        notebook = nbformat.read(path, 4)
        if seed is None:
            seed = random.SystemRandom().choice(FRESH_SEEDS) if has_seed(notebook) else PUBLIC_SEED
        return convert(notebook, path.stem, seed, repository)
    except CourseError as error:
        raise CourseError(f"{path}: {error}") from error
    except Exception as error:  # otter reports a bad master with many kinds of exception
        raise CourseError(f"{path} is not a valid master: {error!r}") from error
