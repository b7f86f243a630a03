"""A marks folder: its record, its copies of the files handed in, and the release in use."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import asdict, replace
from functools import lru_cache
from pathlib import Path

from filelock import FileLock, Timeout

from svmcourse import storage
from svmcourse.assignment import MANIFEST, Assignment, read_release
from svmcourse.errors import CourseError
from svmcourse.inputs.notebooks import Cell, read_cells
from svmcourse.inputs.roster import Student
from svmcourse.marks.record import Event, Kind, Record, Run

RECORD = "records/record.sqlite"
COPIES = "records/submissions"


@lru_cache(maxsize=4)
def assignment_in(manifest: str) -> Assignment:
    data = json.loads(manifest)
    del data["format"]
    return Assignment.from_json(data)


class MarksFolder:
    def __init__(self, root: Path, record: Record):
        self.root, self.record = root, record
        self.sheet = root / "marks.csv"

    @property
    def release(self) -> Event:
        """The one in use, or the last one given if every run has been taken back."""
        return max(self.record.history(Kind.RELEASE), key=lambda event: (event.stands, event.id))

    @property
    def assignment(self) -> Assignment:
        return assignment_in(self.release.value)

    @property
    def roster(self) -> list[Student]:
        return [Student(**parts) for parts in self.record.latest(Kind.ROSTER).get("", [])]

    def set_roster(self, run: Run, roster: list[Student], source: str) -> None:
        # Canvas's numbers last for good, and are what ties the files already here to students.
        numbers = {student.id: student.lms_id for student in self.roster}
        roster = [replace(s, lms_id=s.lms_id or numbers.get(s.id, "")) for s in roster]
        if roster != self.roster:
            run.add(Kind.ROSTER, value=list(map(asdict, roster)), source=source)

    def notebook_path(self, digest: str) -> Path:
        return self.root / COPIES / f"{digest}.ipynb"

    def cells(self, digest: str) -> list[Cell]:
        """Raises ValueError if that file is not a notebook."""
        return read_cells(self.notebook_path(digest).read_bytes())

    def keep(self, name: str, content: bytes) -> None:
        storage.write_whole(self.root / COPIES / name, content)

    def use_release(self, run: Run, release: Path, even_if_older: bool) -> list[str]:
        """A mended release takes over, and one that it replaced does not. Returns a log."""
        given, manifest = read_release(release), release / MANIFEST
        digest, written = storage.digest(manifest.read_bytes()), manifest.stat().st_mtime
        log = []
        if earlier := self.record.latest(Kind.RELEASE):
            current, used = self.assignment, self.release
            if (given.name, given.seed) != (current.name, current.seed):
                raise CourseError(
                    f"{self.root} holds the marks of {current.name} with seed {current.seed}. "
                    "Choose another --out."
                )
            if given == current:
                return []
            advice = "To grade everyone by it all the same, add --older-release."
            if digest in earlier and not even_if_older:
                return [f"{release} was replaced in run {used.run}, whose tests are used. {advice}"]
            if written < used.detail.get("written", 0) and not even_if_older:
                raise CourseError(
                    f"{release} was written before the release in use, {used.source}. {advice}"
                )
            log.append(f"{release} differs from the release used so far, and replaces it.")
        text, detail = manifest.read_text("utf-8"), {"written": written}
        run.add(Kind.RELEASE, digest, text, source=str(release), detail=detail)
        return log


@contextmanager
def locked(root: Path) -> Iterator[None]:
    """One run at a time. The system frees the lock however the run ends."""
    root.mkdir(mode=0o700, parents=True, exist_ok=True)
    try:
        with FileLock(root / ".lock", timeout=0):
            yield
    except Timeout as error:
        raise CourseError(f"Another svm-course is at work in {root}.") from error


@contextmanager
def opened(root: Path) -> Iterator[MarksFolder]:
    (root / RECORD).parent.mkdir(exist_ok=True)
    try:
        with closing(Record(root / RECORD)) as record:
            yield MarksFolder(root, record)
    except sqlite3.DatabaseError as error:
        raise CourseError(f"{root / RECORD} cannot be used: {error}.") from error
