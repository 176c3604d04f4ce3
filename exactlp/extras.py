"""Libraries that come with an optional extra."""

from importlib import import_module
from typing import Any

from proofs.errors import InputError


def require(module: str, extra: str) -> Any:
    """Import a module, or say in one line how to get it."""
    try:
        return import_module(module)
    except ModuleNotFoundError:
        library = module.partition(".")[0]
        raise InputError(
            f"this needs {library}: install exactlp with the extra [{extra}], or run `pip install "
            f"{library}`"
        ) from None
