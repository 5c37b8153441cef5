import json
import os
from pathlib import Path

import pandas as pd
import pytest


@pytest.fixture
def home(tmp_path_factory, monkeypatch):
    """An empty folder that ~ stands for."""
    folder = tmp_path_factory.mktemp("home")
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(folder))
    return folder


@pytest.fixture(scope="session")
def reference_folder():
    if "BENCHWIDGETS_REFERENCE" not in os.environ:
        pytest.skip("Set BENCHWIDGETS_REFERENCE to the folder of published reference values.")
    return Path(os.environ["BENCHWIDGETS_REFERENCE"])


@pytest.fixture(params=["asah", "delong_1988", "fawcett_2006", "hanley_mcneil_1982"])
def reference(request, reference_folder):
    """A published table, and what pROC, PRROC and scikit-learn make of it."""
    expected = json.loads((reference_folder / f"{request.param}.json").read_text())
    return pd.read_csv(reference_folder / f"{request.param}.csv"), expected
