"""Packages whose public names, listed in their __init__.pyi, each load on first use."""

import ast
import pkgutil
from collections.abc import Callable
from typing import Any

import lazy_loader


def attach(package: str) -> tuple[Callable[[str], Any], Callable[[], list[str]], list[str]]:
    """The package's `__getattr__`, `__dir__` and `__all__`.

    lazy_loader.attach_stub does this too, but cannot read the stub from a handout's zip.
    """
    names: dict[str, list[str]] = {}
    for line in ast.parse(pkgutil.get_data(package, "__init__.pyi") or b"").body:
        if isinstance(line, ast.ImportFrom):
            names.setdefault(line.module or "", []).extend(alias.name for alias in line.names)
    return lazy_loader.attach(package, names.pop("", []), names)
