import numpy as np
import pytest
import xarray as xr
from pytest import approx

import predib
from predib.sweeps import solve_cells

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
    project.run(
        "results/sweeps/atlas.nc", "--cores", "1", config={"sweeps": {"atlas": {"shards": 1}}}
    )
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


def save_rate(folder, rate):
    (folder / "rates.py").write_text(f"TWICE = {rate}\n")
    np.savetxt(folder / "rate.txt", [rate])
    (folder / f"more_{rate}.dat").touch()
    predib.save(xr.Dataset({"rate": ("one", [rate])}), folder / "rate.nc")


@pytest.mark.parametrize(
    "preamble",
    [
        "import os, \\\n    rates\nTWICE = rates.TWICE",
        "import numpy; TWICE = numpy.loadtxt('rate.txt')",
        "import numpy as np, predib; TWICE = predib.load('rate.nc').rate.item()",
        "import glob; TWICE = 2 * len(glob.glob('more_*.dat'))",
    ],
    ids=["a neighbour", "a data file", "a file opened in C", "a pattern"],
)
def test_whatever_a_model_reads_is_watched(fresh, preamble):
    (fresh.folder / "two_state.py").write_text(preamble + TWO_STATE.replace("-2 *", "-TWICE *"))
    mine = {"model": "two_state.py", "grid": {"rate": [0.1], "lag": 1}, "solve": {"i_past": 1}}
    config, target = {"sweeps": {"atlas": None, "mine": mine}}, "results/sweeps/mine.nc"
    for rate, bits in (2, 0.5614), (4, 0.3543):  # 1 - H((1 - exp(-rate / 10)) / 2)
        save_rate(fresh.folder, rate)
        fresh.run(target, config=config)
        assert predib.load(fresh.folder / target).i_future.item() == approx(bits, abs=1e-4)
    assert fresh.planned(target, config=config) == set()


def test_a_model_depends_on_the_library_code_that_it_used(fresh):
    model = TWO_STATE.replace("import numpy as np", "import numpy as np, predib; predib.Oscillator")
    (fresh.folder / "two_state.py").write_text(model)
    mine = {"model": "two_state.py", "grid": {"rate": [1], "lag": 1}, "solve": {"i_past": 1}}
    config, target = {"sweeps": {"atlas": None, "mine": mine}}, "results/sweeps/mine.nc"
    fresh.run(target, config=config)
    fresh.edit("src/predib/models/oscillator.py")
    assert fresh.planned(target, config=config) == {"sweep_mine_shard", "sweep_gather"}


@pytest.mark.system
def test_the_most_shards_with_a_long_name_are_gathered(fresh):
    name, grid = (
        "a sweep with a name as long as anyone would type",
        {"zeta": [*range(1, 2001)], "lag": 1},
    )
    sweep = {"model": "oscillator", "grid": grid, "solve": {"beta": 2}, "shards": 2000}
    config, target = {"sweeps": {"atlas": None, name: sweep}}, f"results/sweeps/{name}.nc"
    one = solve_cells(predib.Oscillator, grid, slice(1), None, {"beta": 2})
    for shard in range(2000):
        path = fresh.results / f"sweeps/{name}/shard_{shard}.nc"
        predib.save(one.assign_coords(cell=[shard]), path)
    fresh.run(target, "--allowed-rules", "sweep_gather", config=config)
    assert predib.load(fresh.folder / target).sizes["zeta"] == 2000
