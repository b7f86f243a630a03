"""otter's autograder zip, with svmlib and our own judge inside it."""

import sys
import tempfile
import zipfile
from importlib import metadata
from pathlib import Path

from otter.generate import main as generate

from svmcourse import storage
from svmcourse.assignment import Assignment
from svmcourse.judge.autograder import STORED_RELEASE
from svmcourse.judge.sandbox import package_folders

# svmlib itself is bundled: the package of that name on the index is somebody else's.
LIBRARIES = "numpy matplotlib anywidget cvxpy scikit-learn pandas tqdm ipython psutil".split()  # noqa: SIM905
# otter installs Python in /root, and the student's process runs as another user.
FURTHER_SETUP = b"\napt-get install -y libseccomp2\nchmod a+x /root\n"


def otter_files(assignment: Assignment) -> dict[str, bytes]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for question in assignment.questions:
            if question.tests:
                (folder / f"{question.name}.py").write_text(question.tests, encoding="utf-8")
        pins = folder / "requirements.txt"
        lines = [f"{name}=={metadata.version(name)}" for name in LIBRARIES]
        pins.write_text("\n".join([*lines, "pyseccomp"]))  # only Linux has a version of it to pin
        generate(
            tests_dir=str(folder),
            output_path=str(folder / "autograder.zip"),
            requirements=str(pins),
            no_config=True,
            no_environment=True,
            python_version=f"{sys.version_info.major}.{sys.version_info.minor}",
        )
        with zipfile.ZipFile(folder / "autograder.zip") as archive:
            return {place: archive.read(place) for place in archive.namelist()}


def package_files() -> dict[str, bytes]:
    return {
        f"files/{path.relative_to(package.parent).as_posix()}": path.read_bytes()
        for package in package_folders()
        for path in sorted(package.rglob("*"))
        if path.is_file() and path.suffix != ".pyc"
    }


def autograder_zip(assignment: Assignment) -> bytes:
    files = otter_files(assignment) | package_files()
    files["setup.sh"] += FURTHER_SETUP
    files["run_otter.py"] = Path(__file__).with_name("run_otter.py").read_bytes()
    files[STORED_RELEASE] = storage.serialise(assignment)
    return storage.zipped(files, mode=0o755)
