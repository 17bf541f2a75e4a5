import numpy as np
import pytest
from pytest import approx

import predib


@pytest.mark.parametrize("unit", ["velocity", "position"])
def test_reference_values(ref_transferability, unit):
    row = ref_transferability
    result = predib.transferability(row["zeta"], row["lag"], row["i_past"], unit_variance=unit)
    assert result.q.item() == approx(row[f"q_unit_{unit}_variance"], abs=5e-5)


def test_q_is_the_integral_of_the_map():
    zetas, lags = np.linspace(1 / 3, 3, 150), np.linspace(0.1, 10, 400)
    surface = predib.transfer_map(predib.Oscillator(0.6), 2, 4, zetas, lags).integrate(
        ["zeta", "lag"]
    )
    q = predib.transferability(0.6, 2, 4).q.item()
    assert q == approx((surface.i_future / surface.optimum).item(), abs=1e-3)


def test_the_error_estimate_covers_the_error():
    rough, fine = (predib.transferability([0.4, 2], [0.3, 5], nodes=n) for n in (12, 128))
    assert (abs(rough.q - fine.q) <= rough.q_error).all()
    assert fine.q_error.max() < 1e-5


def test_an_encoder_is_optimal_at_home_only():
    surface = predib.transfer_map(predib.Oscillator(1, "position"), 1, 1, [1, 0.4], [1, 3])
    assert surface.i_future[0, 0] == approx(surface.optimum[0, 0].item())
    assert surface.i_future[1, 1] < 0.99 * surface.optimum[1, 1]
