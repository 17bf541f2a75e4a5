import mpmath as mp
import numpy as np
import pytest
from pytest import approx
from scipy import stats
from scipy.linalg import expm

import predib
from predib import WrightFisher
from predib.models import wright_fisher


def joint_of(row, **options):
    return WrightFisher(row["size"], row["n_mu"], row["n_s"], **options).joint(row["lag"])


def test_reference_information(ref_wright_fisher):
    assert joint_of(ref_wright_fisher).information == approx(
        ref_wright_fisher["information"], abs=1e-9
    )


def test_reference_diffusion(ref_wright_fisher_diffusion):
    row = ref_wright_fisher_diffusion
    joint = joint_of(row, kernel="diffusion", grid=row["grid"])
    assert joint.information == approx(row["information"], abs=5e-5)


def test_reference_bottleneck(ref_wright_fisher_bottleneck):
    row = ref_wright_fisher_bottleneck
    curve = predib.bottleneck(joint_of(row), beta=row["beta"], clusters=row["clusters"])
    for name in "i_past", "i_future":
        assert round(curve[name].item(), 4 if row["clusters"] else 3) == row[name]


def test_steady_state_tails_against_a_solve_in_100_digits():
    model = WrightFisher(40, 16, 30)
    with mp.workdps(100):
        chain = mp.matrix(model.propagator(1).tolist())
        for state in range(41):
            chain[state, state] -= mp.fsum(chain[state, :])
        system = chain.T
        system[20, :] = mp.ones(1, 41)
        exact = np.array(mp.lu_solve(system, mp.eye(41)[:, 20]), dtype=float).ravel()
    assert exact.min() < 1e-12
    assert model.steady_state == approx(exact, rel=1e-10, abs=0)


def test_the_banded_kernel_equals_the_dense_one(monkeypatch):
    dense = WrightFisher(1500, 0.5, 2).joint(1)
    monkeypatch.setattr(wright_fisher, "MAX_UNCUT_SIZE", 10)
    banded = WrightFisher(1500, 0.5, 2).joint(1)
    assert banded.table.nnz < dense.table.size / 2
    assert banded.prior == approx(dense.prior, rel=1e-9)
    assert banded.information == approx(dense.information, abs=1e-10)


def test_against_simulated_populations():
    random, x = np.random.default_rng(0), np.full(100_000, 0.25)
    for _ in range(5):
        p = x * 1.1 / (1 + 0.1 * x)
        x = random.binomial(20, p * 0.95 + (1 - p) * 0.05) / 20
    observed = np.bincount(np.rint(20 * x).astype(int), minlength=21)
    assert stats.chisquare(observed, 1e5 * WrightFisher(20, 1, 2).propagator(5)[5]).pvalue > 0.01


def test_diffusion_has_the_known_steady_state_and_exponential():
    model = WrightFisher(50, 2, 1.5, "diffusion", grid=1000)
    x = model.frequencies
    density = (x * (1 - x)) ** 3 * np.exp(3 * x)
    assert np.abs(model.steady_state - density / density.sum()).sum() < 0.01
    small = WrightFisher(10, 0.3, 1, "diffusion")
    up, down = small._rates()
    generator = np.diag(up[:-1], 1) + np.diag(down[1:], -1) - np.diag(up + down)
    assert small.propagator(2.5) == approx(expm(2.5 * generator))


def test_pure_drift_needs_a_start():
    with pytest.raises(ValueError, match="pass `start`"):
        WrightFisher(4, 0).joint(1)
    assert WrightFisher(4, 0).joint(3, start=[1, 0, 0, 0, 1]).information == approx(1)


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda: WrightFisher(-5, 1), "size is -5"),
        (lambda: WrightFisher(10, 11), "at most 1"),
        (lambda: WrightFisher(10, 1).joint(1.5), "lag is 1.5"),
        (lambda: WrightFisher(10**6, 1), "coarser `grid`"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.parametrize("size", [33, 65, 200, 2500])
def test_a_generation_leaves_the_steady_state_as_it_is(size):
    model = WrightFisher(size, 3, 5)
    assert model.steady_state @ model.propagator(1) == approx(model.steady_state, rel=1e-10, abs=0)
