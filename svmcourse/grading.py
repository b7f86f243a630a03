"""The steps of `svm-course grade`, `update`, `mark`, `return`, `history` and `undo`, in order."""

import asyncio
import gc
import signal
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import asdict, dataclass
from pathlib import Path

from tqdm import tqdm

from svmcourse.assignment import read_release
from svmcourse.errors import CourseError
from svmcourse.inputs.roster import read_roster
from svmcourse.inputs.submissions import File, collect, notebooks, printable
from svmcourse.judge.sandbox import Limits, Sandbox
from svmcourse.marking import pages
from svmcourse.marking.desk import Desk
from svmcourse.marking.returning import write_returns
from svmcourse.marking.statistics import statistics
from svmcourse.marks import format_1, history, report
from svmcourse.marks.copies import copies
from svmcourse.marks.edits import adopt_edits
from svmcourse.marks.exports import write_exports
from svmcourse.marks.folder import RECORD, MarksFolder, locked, opened
from svmcourse.marks.gradebook import Gradebook
from svmcourse.marks.handins import HandIns
from svmcourse.marks.meaning import NOT_GIVEN, Meaning
from svmcourse.marks.merging import Merge
from svmcourse.marks.record import Kind, Run
from svmcourse.marks.rows import SheetReader
from svmcourse.marks.views import load_view, write_view


@dataclass(frozen=True)
class Paperwork:
    roster: Path | None = None
    manual: Sequence[Path] = ()
    encoding: str = "utf-8"
    exports: Sequence[str] = ()
    column: str | None = None
    meaning: Meaning = NOT_GIVEN

    def __str__(self) -> str:
        options = [f" --roster {self.roster}"] if self.roster else []
        options += [f" --manual {path}" for path in self.manual]
        return "".join([*options, *(f" --export {lms}" for lms in self.exports)])


def say(lines: Iterable[str]) -> None:
    # File names are the students' own, and a terminal obeys control characters.
    for line in lines:
        print(printable(line.replace("\n", " ")))


@contextmanager
def marks_folder(root: Path, may_be_new: bool = False) -> Iterator[MarksFolder]:
    """Locked, and in today's format."""
    unknown = CourseError(f"{root} is not a folder that `svm-course grade` wrote.")
    if not (root / RECORD).exists() and not (root / format_1.LEDGER).exists():
        if not may_be_new:
            raise unknown
        if any((root / name).exists() for name in ("marks.csv", "feedback", "written")):
            raise CourseError(f"{root} holds marks that I have no record of. Choose another --out.")
    with locked(root), opened(root) as folder:
        is_format_1 = (root / format_1.LEDGER).exists()
        if folder.record.is_new:
            with folder.record.transaction():
                folder.record.create()
                if is_format_1:
                    format_1.migrate(folder)
        if is_format_1:
            format_1.retire(folder)
            say([f"{root} was in format 1. Its marks are now in {root / RECORD}."])
        if not may_be_new and not folder.record.history(Kind.RELEASE):
            raise unknown
        yield folder


def read_class(folder: MarksFolder, run: Run, paperwork: Paperwork) -> list[str]:
    log: list[str] = []
    if paperwork.roster:
        roster, log = read_roster(paperwork.roster, paperwork.encoding)
        folder.set_roster(run, roster, str(paperwork.roster))
    if paperwork.exports and not folder.roster:
        raise CourseError("--export needs --roster, for the ids by which the LMS knows students.")
    exports = folder.record.latest(Kind.EXPORT)
    for lms in sorted({*paperwork.exports, *exports}):
        column = paperwork.column or exports.get(lms, folder.assignment.name)
        if column != exports.get(lms):
            run.add(Kind.EXPORT, lms, column)
    return log


def merge_sheets(folder: MarksFolder, run: Run, paperwork: Paperwork) -> list[str]:
    return Merge(Gradebook(folder), run, paperwork.meaning).of(paperwork.manual, paperwork.encoding)


def publish(folder: MarksFolder, log: Iterable[str], after_grading: bool = False) -> None:
    say(log)
    book, reported = Gradebook(folder), folder.record.last_reported()
    before = load_view(folder.record, reported) if reported else None
    entries = book.entries()
    # First, so as to leave the least time for a save of marks.csv that we have not read.
    after = write_view(folder, entries)
    exported = write_exports(folder, entries)
    pages.write_feedback(folder, entries)
    pages.write_answers(folder, entries)
    say(report.remarks(book, entries))
    if after_grading:
        say(copies(book, entries))
        suspects = [row for row in statistics(book.assignment, entries) if row.is_suspect]
        say(f"{book.assignment.title(row.question)}: {row.verdict}" for row in suspects)
    say([*report.summary(book, entries), *exported, *report.changes(book, before, after)])
    if after.number != reported:
        folder.record.insert("reports", after.number)


def choose_one(folder: MarksFolder, batch: list[File], wanted: str) -> list[File]:
    arrived = HandIns(folder, batch).by_student(batch)
    student = wanted if wanted in arrived else SheetReader(Gradebook(folder)).find(wanted)
    if student is None or student not in arrived:
        raise CourseError(
            f"No submitted file belongs to {wanted!r}. A file's name says whose it is, "
            f"so you can name one {wanted}.ipynb."
        )
    return arrived[student]


def run_judges(
    folder: MarksFolder,
    run: Run,
    digests: set[str],
    limits: Limits,
    private: Sequence[Path],
    jobs: int,
) -> None:
    # otter is slow to import, and `update` can do without it.
    from svmcourse.judge.workers import mark_all

    paths = [folder.notebook_path(digest) for digest in sorted(digests)]
    release = folder.release.key
    tqdm.monitor_interval = 0  # no thread, as the workers are forked
    pause = 0.1 if sys.stderr.isatty() else 10
    with (
        closing(mark_all(paths, folder.assignment, limits, private, jobs)) as results,
        tqdm(desc="Grading", total=len(paths), unit="notebook", mininterval=pause) as progress,
    ):
        for path, result in results:
            with folder.record.transaction():
                run.add(Kind.RESULT, path.stem, asdict(result), source=release)
            progress.update()


def grade(
    release: Path,
    submissions: Path,
    out: Path,
    paperwork: Paperwork,
    limits: Limits,
    jobs: int,
    student: str | None = None,
    older_release: bool = False,
) -> None:
    read_release(release)
    if out.resolve().is_relative_to(submissions.resolve()):
        raise CourseError("--out must lie outside the folder of submissions.")
    private = [release, submissions, out, *paperwork.manual]
    private += [paperwork.roster] if paperwork.roster else []
    Sandbox([], limits, private)  # refuses at once if there is none to be had
    chosen = f" --student {student}" if student else ""
    with marks_folder(out, may_be_new=True) as folder:
        run = Run(folder.record, f"grade {release} {submissions}{chosen}{paperwork}")
        sheet = folder.sheet.read_bytes() if folder.sheet.exists() else None
        with folder.record.transaction():
            log = adopt_edits(folder, paperwork.encoding, paperwork.meaning)
            run.resume()
            log += folder.use_release(run, release, older_release)
            log += read_class(folder, run, paperwork)
            batch = collect(submissions, folder.keep)
            if student:
                batch = choose_one(folder, batch, student)
                run.add(Kind.FILES, work=batch, source=str(submissions))
            else:
                marked = Gradebook(folder).marked()
                log += HandIns(folder, batch).take_in(run, batch, str(submissions), marked)
            log += merge_sheets(folder, run, paperwork)
        say(log)
        digests = (
            {file.digest for file in notebooks(batch)} if student else Gradebook(folder).ungraded()
        )
        try:
            if digests:
                run_judges(folder, run, digests, limits, private, jobs)
        except KeyboardInterrupt:
            say(["Interrupted. What was graded is kept: run the same command to carry on."])
            raise
        with folder.record.transaction():  # somebody may have been marking meanwhile
            later = adopt_edits(folder, paperwork.encoding, already_read=sheet)
        publish(folder, [line for line in later if line not in log], after_grading=True)


def bring_up_to_date(folder: MarksFolder, paperwork: Paperwork) -> None:
    run = Run(folder.record, f"update{paperwork}")
    with folder.record.transaction():
        log = adopt_edits(folder, paperwork.encoding, paperwork.meaning)
        log += read_class(folder, run, paperwork) + merge_sheets(folder, run, paperwork)
    publish(folder, log)


def update(out: Path, paperwork: Paperwork) -> None:
    with marks_folder(out) as folder:
        bring_up_to_date(folder, paperwork)


def mark(out: Path, port: int, encoding: str) -> None:
    from svmcourse.marking.server import serve

    def announce(address: str) -> None:
        print(f"Mark at {address}\nEach keystroke is saved. Press Ctrl+C when done.", flush=True)

    with marks_folder(out) as folder, folder.record.transaction():
        say(adopt_edits(folder, encoding))
    with opened(out) as folder:  # and not locked, so that other commands can run meanwhile
        desk = Desk(folder)
        gc.freeze()  # or a sweep of the whole class would now and then hold up a keystroke
        signal.signal(signal.SIGTERM, signal.default_int_handler)  # to end as Ctrl+C does
        with suppress(KeyboardInterrupt):
            asyncio.run(serve(desk, port, announce))
    say([f"The marks are in the record. Bringing {out} up to date, as `update` does."])
    update(out, Paperwork(encoding=encoding))


def return_work(out: Path, encoding: str) -> None:
    with marks_folder(out) as folder:
        bring_up_to_date(folder, Paperwork(encoding=encoding))
        say(write_returns(Gradebook(folder)))


def undo(out: Path, number: int | None, encoding: str) -> None:
    with marks_folder(out) as folder:
        with folder.record.transaction():
            unwanted = history.run_to_undo(folder.record, number)
            log = adopt_edits(folder, encoding)
            run = Run(folder.record, f"undo --run {unwanted.id}")
            run.undo(unwanted.id)
        log += [
            f"Taken back: {history.describe(unwanted)}",
            f"To have it again: svm-course undo {out} --run {run.id}",
        ]
        publish(folder, log)


def show_history(out: Path, wanted: str | None) -> None:
    with marks_folder(out) as folder:
        if wanted is None:
            say(map(history.describe, folder.record.runs()))
            return
        book = Gradebook(folder)
        if not (student := SheetReader(book).find(wanted)):
            raise CourseError(f"There is no student {wanted!r} in {out}.")
        say(history.story(book, student))
