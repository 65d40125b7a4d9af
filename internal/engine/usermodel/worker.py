"""Serves one model in Python to varicat. protocol.go describes the messages."""

from __future__ import annotations

import hashlib
import json
import os
import signal
import socket
import struct
import sys
import traceback
from pathlib import Path
from types import ModuleType, SimpleNamespace
from typing import Any, NamedTuple, NoReturn

import numpy as np

port, token = os.environ["VARICAT_WORKER"].split()
link = socket.create_connection(("127.0.0.1", int(port)))
link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
link.sendall(token.encode())
incoming = link.makefile("rb")


class Run(NamedTuple):
    """The trials as the model sees them, and where each parameter is in a setting."""

    trials: SimpleNamespace
    places: dict[str, int | slice]
    shape: tuple[int, int]


def plain(x: Any) -> Any:
    """Make a value fit for JSON, which has no infinity."""
    if isinstance(x, (np.ndarray, np.generic)):
        x = x.tolist()
    if isinstance(x, dict):
        return {str(key): plain(value) for key, value in x.items()}
    if isinstance(x, (list, tuple)):
        return [plain(value) for value in x]
    if isinstance(x, float):
        return None if np.isnan(x) else min(max(x, -1e308), 1e308)
    return x if isinstance(x, (str, int)) else None


def send_text(**reply: Any) -> None:
    text = json.dumps(plain(reply)).encode()
    link.sendall(struct.pack("d", -len(text)) + text)


def fail(message: str) -> NoReturn:
    send_text(error=message)
    os._exit(1)


def own_code() -> str:
    """Hash the modules that the model imported, but for those that are installed."""
    installed = {"site-packages", "dist-packages"}
    standard = Path(os.__file__).parent
    files = {
        Path(name)
        for m in list(sys.modules.values())
        if isinstance(m, ModuleType) and (name := vars(m).get("__file__"))
    }
    own = [f for f in files if f.is_file() and standard not in f.parents and not installed & set(f.parts)]
    return " ".join(sorted(hashlib.sha256(f.read_bytes()).hexdigest() for f in own if f.suffix == ".py"))


def load_model() -> dict[str, Any]:
    path = os.environ["VARICAT_MODEL"]
    module = sys.modules["varicat_model"] = ModuleType("varicat_model")
    module.__file__ = path
    sys.path[0] = str(Path(path).resolve().parent)
    (size,) = struct.unpack("i", incoming.read(4))
    model = vars(module)
    exec(compile(incoming.read(size), path, "exec", dont_inherit=True), model)
    parameters = model.get("parameters")
    send_text(
        parameters=list(parameters.values()) if isinstance(parameters, dict) else None,
        names=list(parameters) if isinstance(parameters, dict) else None,
        code=own_code(),
        **{key: callable(model.get(key)) for key in ("predict", "predict_batch")},
        **{key: model.get(key) for key in ("name", "summary", "static", "uses_responses", "timeout")},
    )
    return model


def read_run(model: dict[str, Any], text: bytes, data: bytes) -> Run:
    numbers = np.frombuffer(data)
    n, d, k, t, e = (int(size) for size in numbers[:5])
    taken = 5

    def take(size: int, kind: type = float) -> Any:
        nonlocal taken
        taken += size
        part: Any = numbers[taken - size : taken].astype(kind)
        part.flags.writeable = False  # later calls get the same array
        return part

    words = text.decode().split("\0")[:-1]
    trials = SimpleNamespace(
        x=take(n * d).reshape(n, d),
        label=take(n, int),
        response=take(n, int),
        training=take(t * d).reshape(t, d),
        spread=take(d),
        experience=SimpleNamespace(x=take(e * d).reshape(e, d), label=take(e, int), count=take(e)),
        dimensions=tuple(words[:d]),
        categories=tuple(words[d : d + k]),
    )
    if not model.get("uses_responses"):
        del trials.response
    places: dict[str, int | slice] = {}
    width = 0
    for i, name in enumerate(model["parameters"]):
        per = words[d + k + i]
        size = {"dimension": d, "category": k}.get(per, 1)
        places[name] = slice(width, width + size) if per else width
        width += size
    return Run(trials, places, (n, k))


def checked(given: Any, shape: tuple[int, ...], meaning: str) -> Any:
    p = np.asarray(given)
    if p.shape != shape or p.dtype.kind not in "fiub":
        gave = f"a {type(given).__name__} of the shape {p.shape}"
        fail(f"It gave {gave}, and must give numbers in the shape {shape} ({meaning}).")
    return p.astype(np.float64, copy=False)


def by_name(p: Any, columns: list[str], categories: list[str]) -> Any:
    """Put columns that are named by category into the order of the categories."""
    if columns == categories or set(columns) != set(categories):
        return p
    numbers = [str(label) for label in range(len(categories))]
    if categories != numbers and set(categories) == set(numbers):
        fail(
            f"It gave the columns {', '.join(columns)}, which may be the categories' names or the labels' numbers. "
            f"Give them in the order of trials.categories: {', '.join(categories)}."
        )
    return p[:, [columns.index(name) for name in categories]]


def serve(model: dict[str, Any]) -> None:
    runs: dict[int, Run] = {}
    while header := incoming.read(20):
        slot, count, width, text, numbers = struct.unpack("5i", header)
        if text:
            runs[slot] = read_run(model, incoming.read(text), incoming.read(8 * numbers))
        run = runs[slot]
        trials = SimpleNamespace(**vars(run.trials))
        settings = np.frombuffer(incoming.read(8 * count * width)).reshape(count, width)
        if callable(model.get("predict_batch")):
            values = SimpleNamespace(**{name: settings[:, i].copy() for name, i in run.places.items()})
            p = checked(model["predict_batch"](values, trials), (count, *run.shape), "settings, trials, categories")
        else:
            values = SimpleNamespace(**{name: settings[0, i].copy() for name, i in run.places.items()})
            given = model["predict"](values, trials)
            p = checked(given, run.shape, "trials, categories")
            if hasattr(given, "columns"):  # a data frame
                p = by_name(p, [str(name) for name in given.columns], list(run.trials.categories))
        link.sendall(struct.pack("d", p.size) + p.swapaxes(-1, -2).tobytes())


try:
    signal.signal(signal.SIGINT, signal.default_int_handler)  # by which varicat asks where a model hangs
    serve(load_model())
except BaseException as error:
    report = traceback.TracebackException.from_exception(error)
    report.stack[:] = [frame for frame in report.stack if frame.filename != __file__]
    fail("".join(report.format()).rstrip())
