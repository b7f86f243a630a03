"""Files that are written whole or not at all, and JSON that carries a format version."""

import hashlib
import io
import json
import os
import stat
import zipfile
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import Any, TypeVar

from svmcourse.errors import CourseError

FORMAT = 1
T = TypeVar("T")


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:24]


def write_whole(path: Path, content: bytes) -> None:
    if path.is_file() and path.read_bytes() == content:
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.part")
    with draft.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)


def zipped(files: dict[str, bytes], mode: int = 0o644) -> bytes:
    """With no dates in it, so that the same files always give the same archive."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = (stat.S_IFREG | mode) << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return content.getvalue()


def serialise(record: Any) -> bytes:
    return json.dumps({"format": FORMAT, **asdict(record)}, indent=1).encode() + b"\n"


def save(path: Path, record: Any) -> None:
    write_whole(path, serialise(record))


def load(path: Path, build: Callable[[dict[str, Any]], T]) -> T:
    try:
        data = json.loads(path.read_bytes())
        if (version := data.pop("format")) != FORMAT:
            raise CourseError(
                f"{path} is in format {version}, and this svm-course reads format {FORMAT}. "
                "Use the version that wrote it."
            )
        return build(data)
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise CourseError(f"{path} is damaged ({error!r}).") from error
