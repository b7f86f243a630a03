"""Marks many notebooks at once. Each worker is a judge with a sandbox of its own."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Generator, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from pathlib import Path

from threadpoolctl import threadpool_limits

from svmcourse.assignment import Assignment
from svmcourse.errors import CourseError
from svmcourse.judge.judge import Judge
from svmcourse.judge.recognition import mark_notebook
from svmcourse.judge.sandbox import Limits, Sandbox
from svmcourse.results import Result


class Worker:
    current: "Worker"

    def __init__(self, assignment: Assignment, limits: Limits, private: Sequence[Path]):
        self.assignment, self.limits, self.private = assignment, limits, private
        self.judge: Judge | None = None
        Worker.current = self
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        threading.Thread(target=self.leave_with_parent, daemon=True).start()

    @staticmethod
    def leave_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    def prepare(self) -> Judge:
        judge = Judge(self.assignment, Sandbox(self.assignment.preload, self.limits, self.private))
        judge.check_solution()
        threadpool_limits(1)
        if self.limits.sandboxed:
            from svmcourse.student.confinement import limit_memory

            # Arrays of the wrong shape can broadcast to something huge inside a test.
            limit_memory(self.limits.megabytes, for_good=False)
        return judge


def mark_file(path: Path) -> Result:
    worker = Worker.current
    worker.judge = worker.judge or worker.prepare()
    return mark_notebook(worker.judge, path.read_bytes())


def mark_all(
    paths: Sequence[Path],
    assignment: Assignment,
    limits: Limits,
    private: Sequence[Path],
    jobs: int,
) -> Generator[tuple[Path, Result], None, None]:
    """Results in the order that they finish."""
    # Forked workers need not import otter again.
    context = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    others = set(multiprocessing.active_children())
    with ProcessPoolExecutor(
        min(jobs, len(paths)), context, Worker, (assignment, limits, private)
    ) as pool:
        try:
            futures = {pool.submit(mark_file, path): path for path in paths}
            for future in as_completed(futures):
                yield futures[future], future.result()
        except BrokenProcessPool as error:
            raise CourseError("A grading process died. Run again with fewer --jobs.") from error
        finally:
            for worker in set(multiprocessing.active_children()) - others:
                worker.kill()
