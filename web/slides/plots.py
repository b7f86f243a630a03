"""Exchange a chapter's plots for their versions in large type."""

import json
from collections.abc import Iterator
from pathlib import Path

from bs4 import BeautifulSoup, Tag
from sphinx.application import Sphinx

from web.html.pictures import file_name, themed_pictures
from web.plot_versions import KEY, SLIDE, WIDE, unpack


def stored_plots(source: Path) -> Iterator[dict[str, bytes]]:
    if source.suffix == ".ipynb":
        for cell in json.loads(source.read_bytes())["cells"]:
            for output in cell.get("outputs", []):
                if versions := output.get("metadata", {}).get(KEY):
                    yield unpack(versions)


def enlarge_plots(app: Sphinx, chapter: str, part: Tag) -> None:
    page = f"chapters/{chapter}"
    for image in part.select("picture.light > img"):
        for files in stored_plots(Path(app.env.doc2path(page))):
            if str(image["src"]).endswith(file_name(files[WIDE])) and (light := image.parent):
                # A deck lies as deep in the site as a chapter, so the same addresses serve.
                large = themed_pictures(app, page, str(image["alt"]), files[SLIDE])
                light.find_next_siblings("picture")[0].extract()
                light.replace_with(BeautifulSoup(large, "html.parser"))
                break
