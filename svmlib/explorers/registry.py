"""Find the models, and ask them for scenes."""

import importlib
import pkgutil
from functools import cache
from types import ModuleType
from typing import Any

from svmlib.explorers import models
from svmlib.explorers.scene import State

SPEC_VERSION = 1


def kinds() -> list[str]:
    return sorted(module.name for module in pkgutil.iter_modules(models.__path__))


@cache
def model(kind: str) -> ModuleType:
    if kind not in kinds():
        raise ValueError(f"No explorer is called {kind!r}. Choose from {kinds()}.")
    return importlib.import_module(f"{models.__name__}.{kind}")


def caption(kind: str) -> str:
    return model(kind).CAPTION


def scene(kind: str, state: State, hurried: bool = False) -> dict[str, Any]:
    """The scene as JSON data, or {"error": words} where the model cannot draw this state."""
    draw = model(kind).scene
    if hurried:
        draw = getattr(model(kind), "hurried_scene", draw)
    try:
        return draw(state).to_json()
    except Exception as error:  # A figure has no place for a traceback, and must stay usable.
        return {"error": f"This could not be solved: {error}"}


def unpack(spec: dict[str, Any]) -> tuple[str, State]:
    """The kind and state of a stored explorer."""
    if spec["version"] != SPEC_VERSION:
        raise ValueError(
            f"This explorer was stored in format {spec['version']}, and this svmlib reads format "
            f"{SPEC_VERSION}. Run its cell again."
        )
    return spec["kind"], spec["state"]
