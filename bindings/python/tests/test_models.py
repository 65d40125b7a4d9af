import importlib
import sys
from pathlib import Path

import arviz
import nbclient
import nbformat
import numpy as np
import pytest

import varicat


@pytest.fixture(scope="module")
def trials():
    return varicat.simulate("five-four", "gcm", learners=4, by="trial")


def leaning(share):
    """A closure whose probability of the first category is known."""
    return {
        "name": "leaning",
        "parameters": {"scale": (0, 1)},
        "predict": lambda v, t: np.tile([v.scale * share, 1 - v.scale * share], (len(t.x), 1)),
    }


def test_a_closure_is_a_model(trials):
    fits = varicat.fit(trials, [leaning(0.8), "guess"], set={"lapse": 0})
    own, guess = (fits[fits.model == name].reset_index() for name in ("leaning", "guess"))
    assert list(own.log_lik) == pytest.approx(list(guess.log_lik), abs=1e-4)
    assert list(0.8 * own.scale) == pytest.approx(list(guess["bias.A"]), abs=1e-3)


def test_an_exception_comes_with_its_traceback(trials):
    class Broken:
        parameters = {"rate": (0, 1)}

        def predict(self, values, trials):
            raise ValueError("no such thing")

    with pytest.raises(varicat.VaricatError, match="(?s)Broken.*in predict.*no such thing"):
        varicat.predict(trials, Broken())


def test_an_edited_model_is_another_run(trials, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    source = "parameters = {'rate': (0, 1)}\ndef predict(values, trials): return [[1, %d]] * len(trials.x)\n"
    (tmp_path / "edited.py").write_text(source % 3)
    model = importlib.import_module("edited")
    for _ in range(2):
        assert varicat.predict(trials, model, out=tmp_path / "out").p_A[0] == 0.25
    (tmp_path / "edited.py").write_text(source % 19)
    with pytest.raises(varicat.VaricatError, match="different run"):
        varicat.predict(trials, importlib.reload(model), out=tmp_path / "out")


def test_draws_go_into_arviz(trials):
    result = varicat.infer(trials, "guess")
    draws = result.tables["draws"]
    name = draws.columns[2]
    posterior = result.to_arviz().posterior
    assert list(posterior[name].sel(chain=2).values) == list(draws[name][draws[".chain"] == 2])
    assert len(arviz.summary(result.to_arviz())) == draws.shape[1] - 2


def test_a_group_fit_serves_as_fits(trials):
    result = varicat.infer(trials, "guess")
    people = result.tables["participants"]
    assert varicat.predict(trials, fits=result).equals(varicat.predict(trials, fits=people))


def test_the_notebook_runs_and_shows_its_figures():
    notebook = nbformat.read(Path(__file__).parents[1] / "own-model.ipynb", as_version=4)
    nbclient.execute(notebook)
    shown = [kind for cell in notebook.cells for output in cell.get("outputs", ()) for kind in output.get("data", ())]
    assert shown.count("image/svg+xml") == 2
