import numpy as np
import pandas as pd
import pytest


@pytest.fixture
def frame(tmp_path, monkeypatch):
    """Simulated predictions, also saved as data.csv in the working folder."""
    monkeypatch.chdir(tmp_path)
    rng = np.random.default_rng(0)
    ill = rng.random(120) < 0.3
    made = pd.DataFrame(
        {
            "patient": np.arange(120) // 3,
            "truth": np.where(ill, "ill", "well"),
            "a": 1 / (1 + np.exp(1 - 2 * ill - rng.normal(size=120))),
            "b": (ill + rng.normal(size=120)).round(1),
        }
    )
    made.to_csv("data.csv", index=False)
    return made


@pytest.fixture
def sites():
    """Simulated scores that are no probabilities, at three sites of which one is tiny."""
    rng = np.random.default_rng(1)
    site = np.repeat(["site 10", "site 2", "tiny"], [200, 160, 12])
    y = (np.arange(372) % 3 == 0).astype(int)
    return pd.DataFrame(
        {
            "truth": y,
            "a": y * np.where(site == "site 2", 0.5, 2) + rng.normal(size=372),
            "b": y + rng.normal(size=372),
            "site": site,
            "split": np.where(np.arange(372) % 4, "test", "validation"),
        }
    )
