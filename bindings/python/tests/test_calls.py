import io
import logging
import os
import pickle
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import varicat
from varicat._program import program


@pytest.fixture
def trials():
    return varicat.simulate("five-four", "gcm", learners=3, by="trial")


def test_a_call_gives_what_the_command_line_gives_to_the_last_digit(trials):
    values = {"gcm.attention": np.array([0.1, 0.2, 0.3, 0.4]), "lapse": 1 / 30}
    fits = varicat.fit(trials, ["gcm", "guess"], set=values, range={"c": (0.5, 8)}, seed=2**63 + 1)
    line = f"fit - -m gcm,guess --set gcm.attention=.1,.2,.3,.4 --set lapse={1 / 30} --range c=.5:8 --seed {2**63 + 1}"
    printed = subprocess.check_output([program(), *line.split()], input=trials.to_csv(index=False), text=True)
    expected = pd.read_csv(io.StringIO(printed), float_precision="round_trip")
    assert list(fits.columns) == list(expected.columns)
    some = ["participant", "n", "log_lik", "c"]
    pd.testing.assert_frame_equal(fits[some], expected[some], check_exact=True)
    assert varicat.compare(fits).model[0] == "gcm"


@pytest.mark.parametrize("ids", [["007", "=1+1", 'Zoë, "the" first'], [2**60 + 1, 2**60 + 2, 2**60 + 3]])
def test_columns_keep_their_types_and_ids_are_text(trials, ids):
    data = trials.drop(columns="participant").assign(rt=np.arange(1, len(trials) + 1) / 3)
    data["clicks"] = [[1, 2]] * len(data)
    data["block"] = data.block.astype("Int64")
    data["response"] = data.response.astype("category")
    data.index = pd.Index(np.array(ids)[pd.factorize(trials.participant)[0]], name="subj")
    replayed = varicat.predict(data, "gcm", map={"participant": "subj"})
    assert list(replayed.participant.unique()) == [str(id) for id in ids]
    assert list(replayed.rt) == list(data.rt)
    assert (replayed.trial.dtype, replayed.feedback.dtype) == (np.int64, bool)
    assert list(replayed.category.isna()) == list(trials.category.isna())


def test_a_study_may_be_a_dict_or_an_earlier_result(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    study = {
        "dimensions": ["size"],
        "categories": ("a", "b"),
        "items": pd.DataFrame({"name": ["small", "large", "new"], "category": ["a", "b", None], "at": [1, 3, 2]}),
        "phases": [
            {"name": "learning", "items": "training", "blocks": 2, "feedback": True},
            {"name": "test", "items": "all", "feedback": False},
        ],
    }
    assert varicat.simulate(study, "gcm", item="new").p_a[0] == pytest.approx(0.5)  # it lies midway
    table = study["items"].drop(columns="at").assign(condition="near", size=[1, 3, 1.1])
    written = varicat.init({**study, "items": table})
    near = varicat.simulate(written, "gcm", set={"c": 1}, item="new")
    assert near.p_a[0] == pytest.approx(1 / (1 + np.exp(0.1 - 1.9)))
    swept = varicat.sweep(study, "gcm", vary={"gamma": range(1, 3), "c": np.linspace(1, 2, 3)}, item="new", learners=2)
    assert (list(swept.columns[1:3]), len(swept)) == (["gamma", "c"], 6)
    lesson = varicat.teach(varicat.init("five-four"), "gcm", set={"c": 2}, trials=9, steps=1)
    assert "phases:" in lesson.study_file
    assert len(varicat.simulate(lesson, "gcm", learners=1)) > 0
    assert not list(Path().iterdir())


def test_notes_errors_and_incomplete_results_are_pythons_own(trials, caplog):
    caplog.clear()
    with caplog.at_level(logging.INFO):
        notes = varicat.simulate("shj", "guess", learners=1).notes
    assert notes == caplog.messages
    assert notes[0].startswith("guess: ")
    with pytest.raises(varicat.VaricatError, match='unknown model "gmc"'):
        varicat.simulate("shj", "gmc")
    with pytest.raises(varicat.VaricatError, match="give a path or a data frame"):
        varicat.fit({"a": [1]}, "gcm")
    trials.loc[trials.participant == trials.participant[0], "response"] = None
    with pytest.warns(varicat.IncompleteWarning):
        assert len(varicat.fit(trials, "guess")) == 2


def test_a_result_has_the_tables_and_figures_of_its_folder(trials, tmp_path):
    result = pickle.loads(pickle.dumps(varicat.analyze(trials, out=tmp_path)))
    assert set(result.tables) == {path.stem for path in tmp_path.glob("*.csv")}
    assert set(result.figures) == {path.stem for path in tmp_path.glob("*.svg")}
    for name, figure in result.figures.items():
        assert figure._repr_svg_() == (tmp_path / f"{name}.svg").read_text(encoding="utf-8")
    assert type(result.head()) is pd.DataFrame
    varicat.analyze(trials, out=tmp_path)  # the same frame is the same run


def test_a_program_that_does_not_match_is_named(monkeypatch):
    monkeypatch.setenv("VARICAT_PROGRAM", sys.executable)
    with pytest.raises(varicat.VaricatError, match="is not version"):
        varicat.models()


def is_running(pid):
    state = subprocess.run(["ps", "-o", "state=", "-p", str(pid)], capture_output=True, text=True).stdout
    return state[:1] not in ("", "Z")


@pytest.mark.skipif(os.name == "nt", reason="it sends signals")
@pytest.mark.parametrize("sent", ["SIGINT", "SIGKILL"])
def test_progress_shows_and_an_interrupt_leaves_no_process_behind(sent, tmp_path):
    script = """
import signal, sys, varicat
signal.signal(signal.SIGINT, signal.default_int_handler)
sys.stderr.isatty = lambda: True
varicat.simulate("shj", "alcove", learners=10**9, jobs=1)
"""
    variables = {**os.environ, "TMPDIR": str(tmp_path)}
    with subprocess.Popen([sys.executable, "-c", script], stderr=subprocess.PIPE, env=variables) as session:
        said = b""
        while b" of " not in said and session.poll() is None:
            said += session.stderr.read1()
        child = int(subprocess.check_output(["pgrep", "-P", str(session.pid)]))
        session.send_signal(getattr(signal, sent))
        session.communicate()
    deadline = time.monotonic() + 30
    while sent == "SIGKILL" and is_running(child) and time.monotonic() < deadline:
        time.sleep(0.05)
    assert not is_running(child)
    assert sent == "SIGKILL" or not list(tmp_path.iterdir())


def test_the_example_of_the_manual_runs(tmp_path, monkeypatch):
    page = (Path(__file__).parents[3] / "docs" / "r-and-python.md").read_text(encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    names = {}
    exec("\n".join(re.findall(r"(?s)```python\n(.*?)```", page)), names)
    assert names["verdict"].model[0] == "gcm"
