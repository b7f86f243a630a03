"""The vector versions of a plot, which a chapter stores beside the bitmap that Jupyter shows.

They lie in the output's metadata, which nbval does not compare and Jupyter does not read.
"""

import base64
import zlib
from collections.abc import Mapping

KEY = "svm-book/plot"
WIDE, NARROW, SLIDE, PRINTED = "wide.svg", "narrow.svg", "slide.svg", "wide.pdf"
FIXED_COLOURS = "fixed-colours"  # Starts the id of an SVG group that is the same in both themes.


def pack(files: Mapping[str, bytes]) -> dict[str, str]:
    return {name: base64.b64encode(zlib.compress(data, 9)).decode() for name, data in files.items()}


def unpack(stored: Mapping[str, str]) -> dict[str, bytes]:
    return {name: zlib.decompress(base64.b64decode(text)) for name, text in stored.items()}
