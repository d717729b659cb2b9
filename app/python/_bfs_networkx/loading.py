"""Loads no more of bfs than a call needs. NumPy alone takes longer to import than most searches."""

import functools
import importlib
import importlib.machinery
import importlib.util
import os
import sys
from typing import Any

_HOME = os.path.join(os.path.dirname(os.path.dirname(__file__)), "bfs")


@functools.cache
def core() -> Any:
    """The bindings, without their package."""
    spec = importlib.machinery.PathFinder.find_spec("bfs._core", [_HOME])
    if "bfs._core" in sys.modules or spec is None or spec.loader is None:
        return sys.modules.get("bfs._core") or importlib.import_module("bfs._core")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return sys.modules.setdefault("bfs._core", module)


def hiding_module() -> str | None:
    """The path of another module named bfs that `import bfs` would give. It is not run."""
    if "bfs" in sys.modules:
        origin = getattr(sys.modules["bfs"], "__file__", None)
    else:
        origin = getattr(importlib.util.find_spec("bfs"), "origin", None)
    is_ours = origin is not None and os.path.dirname(origin) == _HOME
    return None if is_ours else str(origin)
