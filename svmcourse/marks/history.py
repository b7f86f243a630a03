"""Tells the story of the record: its runs, and where each of a student's marks came from."""

from collections.abc import Iterator

from svmcourse.errors import CourseError
from svmcourse.inputs.submissions import File, labels
from svmcourse.marks import format_1
from svmcourse.marks.columns import TOTAL, show
from svmcourse.marks.gradebook import Gradebook
from svmcourse.marks.record import Event, Kind, PastRun, Record
from svmcourse.marks.views import cells_of
from svmcourse.results import Result

MINUTE = len("2000-01-01 00:00")


def describe(run: PastRun) -> str:
    undone = f" (taken back by run {run.undone_by})" if run.undone_by else ""
    return f"Run {run.id}, {run.time[:MINUTE]}: {run.command}{undone}"


def run_to_undo(record: Record, number: int | None) -> PastRun:
    """By default the latest that changed anything, so that undoing again goes further back."""
    runs = {run.id: run for run in record.runs()}
    if number is None:
        events = record.standing(*(set(Kind) - {Kind.EDIT, Kind.COPY, Kind.SAVE, Kind.SHEET}))
        if not events:
            raise CourseError("There is no run left to take back.")
        number = max(event.run for event in events)
    if number not in runs:
        raise CourseError(f"There is no run {number}. `svm-course history` lists them.")
    run = runs[number]
    if run.undone_by:
        raise CourseError(f"Run {run.undone_by} has already taken back run {number}.")
    if run.command == format_1.COMMAND:
        raise CourseError("What was done before the upgrade from format 1 cannot be taken back.")
    original = run
    while original.undoes:
        original = runs[original.undoes]
    if later := tied_by_rubric(record, original.id):
        raise CourseError(
            f"Runs {original.id} and {later} share a rubric that one of them changed. "
            f"Take back run {later} first, or correct the marks with `svm-course mark`."
        )
    return run


def tied_by_rubric(record: Record, number: int) -> int | None:
    """The last later run that gave an item which this one edited, or the other way round.

    A mark holds a copy of its items, so taking back only one of the two would leave it wrong.
    """
    events = record.history(Kind.RUBRIC, Kind.MARK)
    events = [event for event in events if event.detail.get("edit") or event.detail.get("items")]
    used = {event.key for event in events if event.run == number}
    edited = {event.key for event in events if event.run == number and event.kind is Kind.RUBRIC}
    tied = [e for e in events if e.stands and e.key in (used if e.kind is Kind.RUBRIC else edited)]
    return max((event.run for event in tied if event.run > number), default=None)


def told(book: Gradebook, event: Event, student: str, files: list[File]) -> str | None:
    """The event in words, if it is about this student, who has handed in these files."""
    if event.kind is Kind.FILES and (own := [file for file in event.work if file in files]):
        return f"handed in {labels(own)} ({event.source})"
    graded = [file for file in files if file.digest and file.digest == event.key]
    if event.kind is Kind.RESULT and graded:
        result = Result.from_json(event.value)
        marks = ", ".join(f"{name} {show(q.points)}" for name, q in result.questions.items())
        return f"graded {graded[-1].label}: {marks or result.status}"
    if event.kind is Kind.MARK and student in book.heirs(event.student, event.work):
        if not event.value:
            return None if event.detail.get("implied") else f"{event.key} emptied ({event.source})"
        typed = (
            f", from a total of {show(event.detail['total'])}" if "total" in event.detail else ""
        )
        return f"{event.key} {event.value} by hand{typed} ({event.source})"
    return None


def story(book: Gradebook, student: str) -> Iterator[str]:
    record, entry = book.folder.record, book.entry(student)
    events = record.history(Kind.FILES, Kind.RESULT, Kind.MARK)
    files: list[File] = []
    lines: dict[int, dict[object, str]] = {}
    for event in events:
        if event.kind is Kind.FILES:
            files += [
                f for f in event.work if student in book.handins.owners(f) or f in entry.files
            ]
        if line := told(book, event, student, files):
            # The marking page saves every keystroke, and only the last is worth telling.
            place = (event.key, event.source) if "items" in event.detail else event.id
            lines.setdefault(event.run, {})[place] = f"  {line}"
    for run in record.runs():
        if run.id in lines:
            yield from [describe(run), *lines[run.id].values()]
    yield f"Now {student} is {entry.status}:"
    cells = cells_of(entry)
    for column in dict.fromkeys([*book.questions, *entry.sources, TOTAL]):
        if typed := entry.sources.get(column):
            origin = f"by hand in run {typed.run} ({typed.source})"
        elif column in entry.marks:
            origin = f"by the tests in run {book.results[entry.digest].run}"
        elif column in entry.outdated and column not in cells:
            origin = f"as {show(entry.outdated[column])} was for earlier work"
        else:
            origin = "from the marks above" if column in cells else "not marked yet"
        yield f"  {column} {cells.get(column, 'none')}, {origin}"
