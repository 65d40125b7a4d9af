"""Runs a command of the program. cli/internal/exchange describes what passes between the two."""

import json
import os
import tempfile
import warnings
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from ._frame import read_frame, write_frame
from ._models import encode_models
from ._program import IncompleteWarning, VaricatError, run_program
from ._result import Figure, Result
from ._version import __version__


def run_command(command: str, arguments: Mapping[str, Any], *inputs: str) -> Result:
    """Inputs names the arguments that are tables or studies."""
    with tempfile.TemporaryDirectory(prefix="varicat-") as path:
        folder = Path(path)
        options = {name: value for name, value in arguments.items() if value is not None}
        if "fits" in options:
            options["fits"] = people_of(options["fits"], command)
        for name in options.keys() & inputs:
            options[name] = encode_input(options[name], folder)
        if "models" in options:
            options["models"] = encode_models(options["models"])
        request = {"version": __version__, "command": command, "options": options}
        text = json.dumps(request, default=plain, ensure_ascii=False, allow_nan=False)
        (folder / "request.json").write_text(text, encoding="utf-8")
        run_program("__call", path)
        response = json.loads((folder / "response.json").read_bytes())
        if not response["done"]:
            raise VaricatError(response["error"])
        if "error" in response:
            warnings.warn(response["error"], IncompleteWarning, stacklevel=3)
        tables = {frame["name"]: read_frame(frame, folder) for frame in response["tables"] or ()}
    result = Result(tables.get(response.get("main")))
    result.tables = tables
    result.figures = {figure["name"]: Figure(**figure) for figure in response["figures"] or ()}
    result.notes = response["notes"] or []
    result.study_file = response.get("study")
    return result


def people_of(value: Any, command: str) -> Any:
    """The result of infer stands for its people, or in a plan for new ones, as its folder does."""
    if isinstance(value, Result) and "population" in value.tables:
        return value.tables["participants" if command in ("compare", "predict") else "population"]
    if isinstance(value, (list, tuple)):
        return [people_of(part, command) for part in value]
    return value


def encode_input(value: Any, folder: Path) -> Any:
    if isinstance(value, Result) and value.study_file is not None:
        return {"text": value.study_file}
    if isinstance(value, pd.DataFrame):
        return {"frame": write_frame(value, folder)}
    if isinstance(value, Mapping):
        return {"study": value}
    if hasattr(value, "to_pandas"):  # Polars and Arrow
        return encode_input(value.to_pandas(), folder)
    if isinstance(value, Iterable) and not isinstance(value, str):
        return [encode_input(part, folder) for part in value]
    return value


def plain(value: Any) -> Any:
    """Gives a value in a form that JSON has."""
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, np.generic):
        return value.item()
    if isinstance(value, pd.DataFrame):  # the items of a study
        return [{key: x for key, x in row.items() if pd.isna(x) is not True} for row in value.to_dict("records")]
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Iterable):
        return list(value)
    raise TypeError(f"varicat takes no {type(value).__name__} as an argument")
