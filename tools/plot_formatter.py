"""An IPython extension that adds the versions of web/plot_versions.py to each plot shown."""

import copy
import io
import re
from typing import Any

import matplotlib as mpl
import matplotlib.pyplot as plt
from matplotlib.collections import QuadMesh
from matplotlib.figure import Figure

from tools.narrow_plot import make_narrow
from tools.slide_plot import enlarge_type
from web.plot_versions import FIXED_COLOURS, KEY, NARROW, PRINTED, SLIDE, WIDE, pack

# With these, the same plot always gives the same bytes.
SALT: dict[Any, Any] = {"svg.hashsalt": "svm-book"}
UNDATED = {"svg": {"Date": None, "Creator": None}, "pdf": {"CreationDate": None}}


def draw(figure: Figure, file_format: str) -> bytes:
    file = io.BytesIO()
    options: dict[str, Any] = {"dpi": 200, "transparent": True, "bbox_inches": "tight"}
    with mpl.rc_context(SALT):
        figure.savefig(file, format=file_format, metadata=UNDATED[file_format], **options)
    return file.getvalue()


def draw_svg(figure: Figure) -> bytes:
    """Places are cut to a hundredth of a point, which halves the download."""

    def shorten(attribute: re.Match[bytes]) -> bytes:
        return re.sub(rb"(\.\d\d)\d+", rb"\1", attribute[0])

    return re.sub(rb' [dxy]="[^"]*"', shorten, draw(figure, "svg"))


def fix_colour_maps(figure: Figure) -> None:
    """A colour map means the same in both themes, so what is drawn over it must not change."""
    for position, ax in enumerate(figure.axes):
        meshes = [part for part in ax.collections if isinstance(part, QuadMesh)]
        for mesh in meshes:
            mesh.set_rasterized(True)
        if meshes or ax.images:
            for count, part in enumerate([*ax.texts, *ax.lines, *ax.collections, *ax.patches]):
                part.set_gid(f"{FIXED_COLOURS}-{position}-{count}")


def copy_of(shown: Figure) -> Figure:
    figure = copy.deepcopy(shown)
    plt.close(figure)  # The copy of one of pyplot's figures would be shown too.
    fix_colour_maps(figure)
    return figure


def versions(shown: Figure) -> dict[str, bytes]:
    figure, slide = copy_of(shown), copy_of(shown)
    files = {WIDE: draw_svg(figure), PRINTED: draw(figure, "pdf")}
    make_narrow(figure)
    enlarge_type(slide)
    return files | {NARROW: draw_svg(figure), SLIDE: draw_svg(slide)}


def load_ipython_extension(shell: Any) -> None:
    formatter = shell.display_formatter.mimebundle_formatter
    formatter.for_type(Figure, lambda figure: ({}, {KEY: pack(versions(figure))}))
