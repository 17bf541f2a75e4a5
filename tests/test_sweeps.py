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


def test_an_undefined_q_and_an_unfinished_target_are_refused():
    grid = {"zeta": 3, "lag": 1}
    with pytest.raises(ValueError, match="Q is undefined at given_beta"):
        predib.sweep(predib.Oscillator, grid, transfer_to={"zeta": 0.5, "lag": 9}, beta=2)
    with pytest.raises(ValueError, match=r"lacks \['unit_variance'\]"):
        predib.sweep(
            predib.Oscillator, grid | {"unit_variance": "position"}, transfer_to=grid, i_past=1
        )


def test_parameters_named_like_results_keep_their_values():
    class Chain:
        def __init__(self, beta, q):
            self.table = [[beta, q], [q, beta]]

        def joint(self):
            return predib.DiscreteJoint(self.table)

    grid = {"beta": [5, 9], "q": [1, 2]}
    result = predib.sweep(Chain, grid, transfer_to=grid, i_past=1)
    assert result.model_beta.values.tolist() == [5, 9] and result.model_q.values.tolist() == [1, 2]
    assert result.q.values == approx(1)


def test_a_cell_spends_no_more_than_its_past_holds():
    grid = {"size": 30, "n_mu": 0.01, "n_s": [0, 10], "lag": 1}
    spent = predib.sweep(predib.WrightFisher, grid, i_past=0.9, clusters=2).i_past.values.ravel()
    assert spent[0] == approx(0.9)
    assert spent[1] <= predib.WrightFisher(30, 0.01, 10).joint(1).past_entropy < 0.9
