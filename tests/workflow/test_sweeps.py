import xarray as xr
from pytest import approx

import predib

TWO_STATE = """
import numpy as np
from predib import DiscreteJoint

class TwoState:
    def __init__(self, rate):
        self.rate = rate

    def joint(self, lag):
        memory = np.exp(-2 * self.rate * lag)
        return DiscreteJoint([[1 + memory, 1 - memory], [1 - memory, 1 + memory]])
"""


def test_shards_and_cores_change_no_number(built, project):
    project.run("sweep_atlas_gather", "--cores", "1", config={"sweeps": {"atlas": {"shards": 1}}})
    one, two = (predib.load(each.results / "sweeps/atlas.nc") for each in (project, built))
    xr.testing.assert_equal(one, two)


def test_the_atlas_against_direct_calls(built):
    atlas = predib.load(built.results / "sweeps/atlas.nc").sel(n_mu=10, n_s=3).squeeze()

    def solved(n_mu, n_s):
        joint = predib.WrightFisher(30, n_mu, n_s, "diffusion").joint(1)
        return joint, predib.bottleneck(joint, beta=20, clusters=2)

    encoder = solved(10, 3)[1].encoder
    targets = [solved(n_mu, n_s) for n_mu in (0.1, 10) for n_s in (0, 3)]
    moved = sum(predib.evaluate(encoder, joint).i_future for joint, _ in targets)
    assert atlas.q == approx((moved / sum(own.i_future for _, own in targets)).item())


def test_a_model_of_ones_own_is_one_file_and_one_entry(fresh):
    (fresh.folder / "two_state.py").write_text(TWO_STATE)
    grid = {"rate": [0.1, 1], "lag": {"low": 0.1, "high": 10, "points": 3}}
    mine = {"model": "two_state.py", "grid": grid, "solve": {"i_past": 1}}
    config = {"sweeps": {"atlas": None, "my switch": mine}}
    fresh.run("sweeps", config=config)
    result = predib.load(fresh.results / "sweeps/my switch.nc")
    assert result.i_future.sel(rate=0.1, lag=1).item() == approx(0.5614, abs=1e-4)  # 1 - H(0.0906)
    assert fresh.planned("sweeps", config=config) == set()
    fresh.edit("two_state.py")
    assert len(fresh.planned("sweeps", config=config) - {"sweeps"}) == 3


def test_a_file_that_a_model_imports_is_found_and_watched(fresh):
    (fresh.folder / "rates.py").write_text("TWICE = 2\n")
    model = "from rates import TWICE\n" + TWO_STATE.replace("-2 *", "-TWICE *")
    (fresh.folder / "two_state.py").write_text(model)
    mine = {"model": "two_state.py", "grid": {"rate": [1, 2], "lag": 1}, "solve": {"i_past": 1}}
    fresh.run("sweeps", config=(config := {"sweeps": {"atlas": None, "mine": mine}}))
    assert fresh.planned("sweeps", config=config) == set()
    fresh.edit("rates.py")
    assert len(fresh.planned("sweeps", config=config) - {"sweeps"}) == 3
