"""Install Debian packages, where this process may."""

import os
import shutil
import subprocess
from collections.abc import Sequence
from functools import cache


def apt(*arguments: str) -> bool:
    environment = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
    return subprocess.run(["apt-get", "-qq", *arguments], env=environment).returncode == 0


@cache
def update_once() -> bool:
    return apt("update")


def install(packages: Sequence[str]) -> bool:
    """Whether the packages are now installed. It takes root, and apt."""
    if not shutil.which("apt-get") or os.geteuid() != 0:
        return False
    return update_once() and apt("install", "--yes", "--no-install-recommends", *packages)
