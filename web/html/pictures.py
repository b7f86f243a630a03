"""Publish a vector picture: in each theme and width for the web, and as it is for print."""

import hashlib
import html
import re
from pathlib import Path
from xml.etree import ElementTree

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.osutil import relative_uri

from svmlib import palette
from web.plot_versions import FIXED_COLOURS

PHONE = "screen and (max-width: 36rem)"
PIXELS_PER_POINT = 1.4  # 10-point labels are then as large as a caption's text.
INK = "#e4e7eb"
# The same pairs as in the explorers' style sheet, then matplotlib's own greys.
DARK = {
    palette.NEGATIVE: "#5cb4f0",
    palette.POSITIVE: "#ff9a52",
    palette.BOUNDARY: INK,
    palette.SLACK: "#e79ac6",
    palette.ALPHA: "#3fcf9f",
    palette.MUTED: "#a2abb7",
    palette.PAPER: "#14181d",
    palette.SERIES[5]: "#c2e6fb",  # Sky blue would be too like the first colour's dark form.
    palette.SERIES[4]: "#f0d442",  # And orange too like the second's.
    "#c1272d": "#ff8585",
    "#000000": INK,
    "#b0b0b0": "#4c5561",
    "#b4bac2": "#4c5561",
    "#cccccc": "#39414b",
}

ElementTree.register_namespace("", "http://www.w3.org/2000/svg")
ElementTree.register_namespace("xlink", "http://www.w3.org/1999/xlink")


def darken(svg: bytes) -> bytes:
    """One of matplotlib's pictures, in the dark theme's colours."""

    def recolour(part: ElementTree.Element) -> None:
        if part.get("id", "").startswith(FIXED_COLOURS):
            part.set("fill", "#000000")
            return
        if style := part.get("style"):
            part.set("style", re.sub(r"#\w{6}", lambda old: DARK.get(old[0], old[0]), style))
        for child in part:
            recolour(child)

    root = ElementTree.fromstring(svg)
    root.set("fill", INK)  # matplotlib leaves black unsaid, as it is SVG's default.
    recolour(root)
    return ElementTree.tostring(root)


def size_of(svg: bytes) -> str:
    """With these attributes, the page does not jump when the picture arrives."""
    _, _, *sides = ElementTree.fromstring(svg).attrib["viewBox"].split()
    width, height = (round(float(side) * PIXELS_PER_POINT) for side in sides)
    return f'width="{width}" height="{height}"'


def file_name(svg: bytes) -> str:
    return f"{hashlib.sha256(svg).hexdigest()[:12]}.svg"


def publish(app: Sphinx, page: str, svg: bytes) -> str:
    path = f"_images/{file_name(svg)}"
    Path(app.outdir, path).parent.mkdir(parents=True, exist_ok=True)
    Path(app.outdir, path).write_bytes(svg)
    return relative_uri(app.builder.get_target_uri(page), path)


def themed_pictures(
    app: Sphinx, page: str, alt: str, wide: bytes, narrow: bytes = b"", stands_in: bool = False
) -> str:
    """Both themes' pictures, of which the style sheet shows one.

    The light one is fetched at once, since a dark page prints it too, unless it only `stands_in`
    for what a script will draw.
    """
    markup = ""
    versions = {"light": (wide, narrow), "dark": (darken(wide), narrow and darken(narrow))}
    for theme, (large, small) in versions.items():
        markup += f'<picture class="{theme}">'
        if small:
            address = publish(app, page, small)
            markup += f'<source media="{PHONE}" srcset="{address}" {size_of(small)}>'
        loading = "lazy" if stands_in or theme == "dark" else "eager"
        markup += (
            f'<img loading="{loading}" src="{publish(app, page, large)}" '
            f'alt="{html.escape(alt)}" {size_of(large)}></picture>'
        )
    return markup


def printed_picture(app: Sphinx, name: str, pdf: bytes) -> nodes.image:
    Path(app.outdir).mkdir(parents=True, exist_ok=True)
    Path(app.outdir, name).write_bytes(pdf)
    return nodes.image(uri=name, candidates={"?": name})  # "?" says that the file is in place.
