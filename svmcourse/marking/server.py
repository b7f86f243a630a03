"""Serves the marking page to this machine alone."""

import asyncio
import mimetypes
import secrets
import sqlite3
from collections.abc import Callable
from typing import Any

from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets
from tornado.web import Application, HTTPError, RequestHandler

from svmcourse.errors import CourseError
from svmcourse.inputs.answers import written_answers
from svmcourse.marking.desk import CHANGES, Desk
from svmcourse.marking.pages import render
from svmcourse.marking.statistics import statistics
from svmcourse.marks.folder import COPIES

LOOPBACK = "127.0.0.1"
POLICY = (
    "default-src 'none'; script-src 'nonce-{}'; style-src 'unsafe-inline'; img-src 'self' data:; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
STEPS = {"show": 0, "back": -1, "forward": 1, "next": None}


class Guarded(RequestHandler):
    def prepare(self) -> None:
        self.desk: Desk = self.settings["desk"]
        self.nonce = secrets.token_urlsafe()
        self.set_header("Content-Security-Policy", POLICY.format(self.nonce))
        self.set_header("X-Content-Type-Options", "nosniff")
        self.set_header("Referrer-Policy", "same-origin")
        self.set_header("Cache-Control", "no-store")
        request, port = self.request, self.settings["port"]
        ours, token = f"http://{request.host}", request.path.removeprefix("/").partition("/")[0]
        if (
            request.headers.get("Host") in (f"{LOOPBACK}:{port}", f"localhost:{port}")
            and request.headers.get("Origin", ours if request.method == "GET" else "") == ours
            and secrets.compare_digest(token.encode(), self.settings["token"].encode())
        ):
            self.desk.catch_up()
        else:
            self.set_status(403)
            self.finish("Open the address that <code>svm-course mark</code> printed.")

    def page(self, template: str, **values: Any) -> None:
        values.update(assignment=self.desk.book.assignment, nonce=self.nonce)
        self.finish(render(template, **values))


class Overview(Guarded):
    def get(self) -> None:
        rows = statistics(self.desk.book.assignment, self.desk.book.entries())
        self.page("overview.html", rows=rows, piles=self.desk.piles)


class Notebook(Guarded):
    def get(self, digest: str) -> None:
        self.page("notebook.html", cells=self.desk.folder.cells(digest))


class Attachment(Guarded):
    def get(self, name: str) -> None:
        """A download, unless a page shows it as a picture."""
        if not (path := self.desk.folder.root / COPIES / name).is_file():
            raise HTTPError(404)
        self.set_header("Content-Security-Policy", "default-src 'none'; sandbox allow-downloads")
        self.set_header("Content-Type", mimetypes.guess_type(name)[0] or "application/octet-stream")
        self.set_header("Content-Disposition", "attachment")
        self.finish(path.read_bytes())


class Marking(Guarded):
    def get(self, name: str) -> None:
        if not self.desk.piles.get(name):
            raise HTTPError(404)
        self.page("marking.html", question=self.desk.book.questions[name])

    def post(self, name: str) -> None:
        desk, problem, answer = self.desk, "", None
        action, student, version = map(self.get_argument, ("action", "student", "version"))
        if action not in (*STEPS, *CHANGES):
            raise HTTPError(400)
        try:
            if action in CHANGES:
                desk.change(name, student, version, action, *self.get_arguments("value"))
        except (CourseError, sqlite3.Error) as error:
            problem = str(error)
            self.set_status(409)
            desk.catch_up()
        pile = desk.turn_to(name, student, STEPS.get(action, 0))
        first = pile.entries[0]
        if problem or action in STEPS:
            answer = written_answers(desk.book.assignment, desk.folder.cells(first.digest))[name]
        html = render("pile.html", desk=desk, pile=pile, answer=answer).decode()
        state = {"student": first.student.id, "version": desk.version(pile), "problem": problem}
        self.finish({**state, "type_mark": pile.mark, "comment": pile.comment, "html": html})


async def serve(desk: Desk, port: int, announce: Callable[[str], None]) -> None:
    """Until the process is interrupted. Requests are handled one at a time, and each in full."""
    sockets, token = bind_sockets(port, LOOPBACK), secrets.token_urlsafe()
    port = sockets[0].getsockname()[1]
    application = Application(
        [
            (r"/[^/]+/", Overview),
            (r"/[^/]+/questions/([^/]+)", Marking),
            (r"/[^/]+/notebooks/(\w+)", Notebook),
            (rf"/[^/]+/{COPIES}/(\w+\.\w+)", Attachment),
        ],
        default_handler_class=Guarded,
        log_function=lambda _: None,  # a line for each request would bury the address
    )
    application.settings.update(desk=desk, port=port, token=token)
    HTTPServer(application, max_body_size=2**20).add_sockets(sockets)
    announce(f"http://{LOOPBACK}:{port}/{token}/")
    await asyncio.Event().wait()
