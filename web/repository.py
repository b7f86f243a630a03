"""Finds the book's repository for the build."""

import os
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.errors import ConfigError

from svmcourse.repository import Repository, origin, parse


def find(setting: str, root: Path) -> Repository | None:
    """The repository named by the setting, else by GitHub Actions, else by git's origin."""
    if setting:
        if repository := parse(setting):
            return repository
        raise ConfigError("repository.url in _config.yml must be https://github.com/OWNER/NAME")
    if slug := os.environ.get("GITHUB_REPOSITORY"):
        return parse(f"{os.environ.get('GITHUB_SERVER_URL', 'https://github.com')}/{slug}")
    return parse(origin(root))


def site_address(config: Config) -> str:
    """Where the book is published, ending in a slash, or "" if that is not known."""
    site = config.html_baseurl or (config.svm_repository.site if config.svm_repository else "")
    return site and site.removesuffix("/") + "/"


def configure(app: Sphinx, config: Config) -> None:
    # Jupyter Book passes the setting on among the options of its stock theme; ours has none.
    setting = config.html_theme_options.get("repository_url", "")
    config.html_theme_options = {}
    config.svm_repository = find(setting, Path(app.srcdir))
    if config.svm_repository is None:
        print(  # Not through the log, which a quiet build hides.
            "No GitHub repository is known, so the Binder, Colab and 'Report a mistake' links "
            "are left out. To get them, set repository.url in _config.yml."
        )


def setup(app: Sphinx) -> None:
    app.add_config_value("svm_repository", None, "env", types=[Repository])
    app.connect("config-inited", configure)
