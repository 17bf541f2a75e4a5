import pytest
from pytest import approx

import predib


def test_each_cell_is_its_own_solve():
    result = predib.sweep(predib.Oscillator, {"lag": [3, 1], "zeta": [0.5, 1, 2]}, i_past=[1, 3])
    assert result.i_future.dims == ("lag", "zeta", "point")
    assert result.i_future.sel(lag=1, zeta=0.5).values == approx([0.75270853, 1.376985339])


def test_a_value_and_a_range_stand_for_lists():
    result = predib.sweep(
        predib.Oscillator, {"zeta": {"low": 1, "high": 100, "points": 3}, "lag": 1}, beta=2
    )
    assert (result.zeta.values.tolist(), result.lag.values.tolist()) == ([1, 10, 100], [1])


def test_an_encoder_carries_to_another_population_size():
    source, target = ({"size": [size], "n_mu": [1], "lag": [1]} for size in (41, 81))
    result = predib.sweep(predib.WrightFisher, source, transfer_to=target, beta=50, clusters=2)
    assert 0.97 < result.q.item() < 1


def test_a_wrong_parameter_is_named():
    with pytest.raises(ValueError, match=r"Oscillator at .*'mass'.* is not among its parameters"):
        predib.sweep(predib.Oscillator, {"mass": [1], "lag": [1]}, beta=2)
