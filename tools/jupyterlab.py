"""Run notebooks in a real JupyterLab on loopback, for the tests and the benchmark."""

import json
import os
import secrets
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from playwright.sync_api import Browser, Page

from tools.loopback import free_port

# tools/binder/rehearse.py points this at its copy of Binder's environment.
PYTHON_VARIABLE = "SVM_LAB_PYTHON"
PATIENCE_SECONDS = 120
OPTIONS = (
    "--no-browser",
    "--allow-root",
    "--expose-app-in-browser",
    "--ip=127.0.0.1",
    "--LabApp.extension_manager=readonly",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
)
SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    # Keep every cell in the page, however far it is scrolled away.
    "notebook-extension/tracker": {"windowingMode": "none"},
    "docmanager-extension/plugin": {"autosave": False},
}
NOTEBOOK = "window.jupyterapp?.shell.currentWidget"


@contextmanager
def jupyterlab(browser: Browser, folder: Path) -> Iterator[Callable[[str], Page]]:
    """Serve a folder. Yields a function that opens one of its notebooks and runs every cell."""
    token = secrets.token_hex()
    with tempfile.TemporaryDirectory() as scratch, browser.new_context() as context:
        home = Path(scratch)
        for name, values in SETTINGS.items():
            file = home / f"lab/user-settings/@jupyterlab/{name}.jupyterlab-settings"
            file.parent.mkdir(parents=True)
            file.write_text(json.dumps(values))
        python = os.environ.get(PYTHON_VARIABLE, sys.executable)
        private = {f"JUPYTER_{kind}_DIR": scratch for kind in ("CONFIG", "DATA", "RUNTIME")}
        with (home / "log").open("w") as log:
            server = subprocess.Popen(
                [python, "-m", "jupyterlab", *OPTIONS, f"--port={free_port()}"],
                cwd=folder,
                env=os.environ | private | {"JUPYTER_TOKEN": token},
                stdout=log,
                stderr=log,
            )
        try:
            url = _wait_for_address(server, home)
            context.set_default_timeout(1000 * PATIENCE_SECONDS)

            def run(notebook: str) -> Page:
                page = context.new_page()
                page.set_viewport_size({"width": 1300, "height": 1100})
                workspace = secrets.token_hex(4)
                page.goto(f"{url}lab/workspaces/{workspace}/tree/{notebook}?token={token}")
                kernel = f"{NOTEBOOK}?.sessionContext?.session?.kernel"
                page.wait_for_function(f"{kernel}?.status === 'idle'")
                page.evaluate("void jupyterapp.commands.execute('notebook:run-all-cells')")
                return page

            yield run
        finally:
            server.terminate()
            server.wait()


def _wait_for_address(server: subprocess.Popen[bytes], home: Path) -> str:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while server.poll() is None and time.monotonic() < deadline:
        if "is running at" in (home / "log").read_text():
            for file in home.glob("jpserver-*.json"):
                with suppress(json.JSONDecodeError):  # The server is still writing it.
                    return json.loads(file.read_text())["url"]
        time.sleep(0.1)
    raise RuntimeError(f"JupyterLab did not start:\n{(home / 'log').read_text()}")
