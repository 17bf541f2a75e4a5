import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy import ndimage, stats
from scipy.signal import lfilter, savgol_filter

import predib
from tests import signals
from tests import simulated as sim
from tests.simulated import covers, estimate

INFORMATION = "predictive_information"


@pytest.fixture
def random():
    return np.random.default_rng(0)


def study(data, **options):
    return predib.study(data, "trajectory", **{"lags": [1]} | options)


@pytest.mark.parametrize("zeta", [0.2, 1, 2])
def test_an_oscillator_gives_back_its_curve_and_zeta(zeta):
    model = predib.Oscillator(zeta)
    result = study(
        pd.DataFrame(model.sample(200_000, 0.25), columns=["x", "v"]), columns=["x", "v"], lags=[4]
    )
    exact = predib.bottleneck(model.joint(1), i_past=result.i_past.values)
    assert result.i_future.sel(lag=4).values == approx(exact.i_future, abs=0.03)
    assert estimate(result, "zeta", "x").value == approx(zeta, rel=0.05)
    assert estimate(result, "velocity_relaxation_time", "x").value == approx(4, rel=0.1)
    direction = model.joint(1).modes.directions[:, 0] * model.deviations
    assert abs(result["filter"].values[0, 0, 0]) == approx(abs(direction), abs=0.02)


def test_what_is_no_oscillator_gets_no_zeta(random):
    result = study(
        sim.autoregression(random, 0.7, 100_000) + sim.autoregression(random, 0.995, 100_000)
    )
    assert "does not fit" in result.notes and "zeta" not in result.summary_quantity


def test_offsets_units_and_row_order_are_no_information(random):
    frame = sim.tracks(sim.autoregression(random, 0.7, 8, 500))
    plain = estimate(study(frame), INFORMATION)
    moved = frame.assign(x=1e-6 * (frame.x + 1e3 * frame.track), frame=frame.frame / 30)
    assert estimate(
        study(moved.sort_values("frame", ascending=False)), INFORMATION
    ).value == approx(plain.value)
    assert covers(plain, sim.autoregression_bits(0.7, 1))


@pytest.mark.parametrize("gap", ["absent rows", "missing values", "missing values, no clock"])
def test_no_window_crosses_a_gap(random, gap):
    # Each pair is independent, but repeats the sample before the gap.
    draws = random.standard_normal(2001)
    frame = pd.DataFrame(
        {"frame": np.arange(6000), "x": np.c_[draws[:-1], draws[1:], np.full(2000, np.nan)].ravel()}
    )
    frame = {"absent rows": frame.dropna(), "missing values": frame}.get(gap, frame[["x"]])
    if gap == "absent rows":
        frame = pd.concat([frame, pd.DataFrame({"frame": [-1, -2], "x": [0.1, 0.2]})])
    assert estimate(study(frame), INFORMATION).value < 0.005


def test_a_walk_is_analysed_by_steps_that_share_no_sample(random):
    result = study(random.standard_normal(20_000).cumsum() + 2 * random.standard_normal(20_000))
    assert "displacements" in result.notes
    assert estimate(result, INFORMATION).high < 0.002


@pytest.mark.parametrize("shape, noise", [((500, 30), 1), ((1000, 15), 1), ((100, 100), 2)])
def test_localisation_noise_is_not_confinement(random, shape, noise):
    blur = noise * random.standard_normal(shape)
    result = study(sim.tracks(random.standard_normal(shape).cumsum(axis=1) + blur))
    assert result.signal == "displacement" and estimate(result, INFORMATION).value < 0.002
    assert study(sim.tracks(sim.autoregression(random, 0.5, *shape) + blur)).signal == "position"


def test_an_id_used_twice_has_two_offsets(random):
    frame = sim.tracks(random.standard_normal((400, 50)))
    frame = frame.assign(track=frame.track % 200, frame=frame.frame + 70 * frame.track)
    assert estimate(study(frame), INFORMATION).high < 0.002
    slow = sim.tracks(sim.autoregression(random, 0.98, 1, 20_000)).query("frame % 100 < 10")
    assert covers(estimate(study(slow), INFORMATION), sim.autoregression_bits(0.98, 1))


def test_the_clock_of_an_array_is_no_signal(random):
    x = sim.autoregression(random, 0.9, 5000)
    expected = estimate(study(x), INFORMATION).value
    for options in {}, {"time": "1"}:
        result = study(np.c_[np.arange(5000) / 10, x], **options)
        assert estimate(result, INFORMATION).value == approx(expected)


def test_a_dropped_frame_costs_only_the_pairs_that_need_it(random):
    frame = sim.tracks(sim.autoregression(random, 0.9, 1, 5000))[random.random(5000) > 0.1]
    joint = predib.read_tracks(frame).joint(lag=40)
    assert len(joint.past) == frame.frame.isin(frame.frame + 40).sum()


def test_persistent_steps_are_found(random):
    result = study(sim.autoregression(random, 0.8, 20_000).cumsum())
    assert covers(estimate(result, INFORMATION), sim.autoregression_bits(0.8, 2))


def test_short_tracks_keep_their_persistence(random):
    result = study(sim.tracks(sim.autoregression(random, 0.9, 2000, 10).cumsum(axis=1)))
    assert covers(estimate(result, INFORMATION), sim.autoregression_bits(0.9, 2))


def test_fragments_do_not_outvote_a_long_track(random):
    long = sim.tracks(sim.autoregression(random, 0.9, 1, 3000)).assign(track=-1)
    result = study(pd.concat([long, sim.tracks(sim.autoregression(random, 0.9, 300, 6))]))
    assert covers(estimate(result, INFORMATION), sim.autoregression_bits(0.9, 1))
    assert estimate(result, "rows_dropped").value == 1800


def test_an_index_other_names_and_sparse_frames(random):
    frame = sim.tracks(sim.autoregression(random, 0.8, 3, 3000)).sort_values("frame")
    frame["x"] = frame.x.mask(random.random(9000) < 0.55)
    expected = estimate(study(frame), INFORMATION)
    assert (
        estimate(study(frame), "rows_dropped", "a value is missing").value == frame.x.isna().sum()
    )
    renamed = frame.set_axis(["cell", "time_s", "x"], axis=1)
    as_durations = renamed.assign(time_s=pd.to_timedelta(renamed.time_s, "s"))
    for form in frame.set_index(["frame", "track"]), renamed, as_durations:
        assert estimate(study(form), INFORMATION) == expected


def test_the_gap_to_the_gaussian_part_is_reported(random):
    path, exact = signals.folded_path(random, 10_000)
    result = study(path, bins=8, windows=[1])
    assert estimate(result, INFORMATION).value == approx(exact, abs=0.05)
    assert estimate(result, "gaussian_information").value < 0.05
    assert 0.5 < estimate(result, "binned_information").value < exact
    assert result.i_future.values[0, -1] == approx(exact, abs=0.1)


def test_a_longer_window_never_reads_lower(random):
    result = study(signals.folded_path(random, 4000)[0])
    assert (np.diff(result.window_information) >= 0).all()
    assert estimate(result, "saturating_window").value == 1


def test_the_window_saturates_at_the_signals_order(random):
    echo = lfilter([1], [1, 0, 0, 0, -0.8], random.standard_normal(20_000))
    result = study(echo)
    assert estimate(result, "saturating_window").value == 4
    assert result.window_information.sel(window=4) == approx(4 * signals.bits(0.8), abs=0.1)


def test_a_few_directions_among_many_keep_their_strength(random):
    slow = [sim.autoregression(random, memory, 4000) for memory in (0.9, 0.7)]
    mixing = stats.ortho_group.rvs(100, random_state=random)
    result = study(np.c_[*slow, random.standard_normal((4000, 98))] @ mixing).sel(lag=1)
    assert result.predictable.values == approx([0.81, 0.49], abs=0.04)
    assert result.mode_information.values == approx(signals.bits(np.r_[0.9, 0.7]).cumsum(), abs=0.2)
    weights = result["filter"].values[0, 0]
    assert abs(weights @ mixing[0]) > 0.98 * np.linalg.norm(weights)


@pytest.mark.parametrize("drift", [lambda t: 3 * t, lambda t: 8 * np.exp(-3 * t), np.sqrt])
def test_a_slow_trend_is_removed_and_named(random, drift):
    result = study(sim.autoregression(random, 0.8, 20_000) + 2 * drift(np.linspace(0, 1, 20_000)))
    assert estimate(result, INFORMATION).value == approx(signals.bits(0.8), abs=0.04)
    assert "Removed a trend" in result.notes


def test_each_column_is_read_in_its_own_way(random):
    still, steps = sim.autoregression(random, 0.8, 2, 20_000)
    result = study(np.c_[still, steps.cumsum()])
    row = estimate(result, INFORMATION)
    assert row.signal == "mixed" and "displacements of 2" in result.notes
    assert row.value == approx(signals.bits(0.8) + signals.bits(0.64), abs=0.05)


def test_no_sample_of_a_slow_process_is_called_a_walk_outright(random):
    signs = [
        {*predib.summary(study(path, windows=[1])).signal}
        for path in sim.autoregression(random, 0.95, 10, 600)
    ]
    assert all("position" in each for each in signs) and {"position", "displacement"} in signs


def test_tracks_ask_where_they_cannot_tell():
    tracks = predib.Tracks(sim.autoregression(np.random.default_rng(1), 0.95, 300))
    with pytest.raises(predib.InputError, match="`signal`"):
        tracks.joint()
    assert tracks.joint(signal="position").information > 1


@pytest.mark.parametrize("shape", [(100, 500), (8, 5000)])
@pytest.mark.parametrize("form", [lambda x: x, lambda x: np.round(3 * x)], ids=["real", "whole"])
def test_offsets_and_scales_of_tracks_are_no_information(random, shape, form):
    scales, offsets = random.lognormal(0, 0.6, (shape[0], 1)), random.normal(0, 9, (shape[0], 1))
    white = sim.tracks(form(scales * random.standard_normal(shape) + offsets))
    assert estimate(study(white, windows=[1]), INFORMATION).value < 0.01


@pytest.mark.parametrize(
    "frames, chance, noise", [(1000, 0.002, 0), (20, 0.05, 0), (100, 0.01, 0.1)]
)
def test_slow_states_in_many_tracks_are_no_walk_and_no_offset(random, frames, chance, noise):
    states = (
        random.integers(2, size=(200, 1)) + (random.random((200, frames)) < chance).cumsum(1)
    ) % 2
    tracks = predib.Tracks(
        random.normal(states, noise).ravel(), track=np.repeat(range(200), frames)
    )
    exact = signals.table_bits(np.array([[1 - chance, chance], [chance, 1 - chance]]))
    assert tracks.joint().information == approx(exact, abs=0.06)


def test_a_jump_of_the_baseline_is_cut_out(random):
    result = study(sim.autoregression(random, 0.9, 20_000) + 6 * (np.arange(20_000) > 7000))
    assert covers(estimate(result, INFORMATION), signals.bits(0.9)) and "1 place" in result.notes


def test_skewed_tracks_with_baselines_of_their_own(random):
    cells = np.exp(1.5 * sim.autoregression(random, 0.8, 6, 4000)) * np.arange(1, 7)[:, None]
    found = estimate(study(sim.tracks(cells), windows=[1]), INFORMATION)
    assert found.value == approx(signals.bits(0.8), abs=0.04)


@pytest.mark.parametrize(
    "smooth",
    [
        lambda x: ndimage.median_filter(x, 5),
        lambda x: ndimage.uniform_filter1d(x, 3),
        lambda x: ndimage.uniform_filter1d(x, 11),
        lambda x: ndimage.gaussian_filter1d(x, 2),
        lambda x: savgol_filter(x, 9, 2),
    ],
)
def test_a_smoothed_signal_gets_no_zeta(random, smooth):
    result = study(smooth(sim.autoregression(random, 0.95, 20_000)), windows=[1])
    assert "looks smoothed" in result.notes and "zeta" not in result.summary_quantity


def test_a_fit_on_its_bound_is_a_limit_and_no_value(random):
    result = study(sim.autoregression(random, 0.95, 20_000))
    zeta = estimate(result, "zeta")
    assert np.isnan(zeta.value) and zeta.low > 1 and np.isinf(zeta.high)
    assert "at least" in " ".join(ax.get_title() for ax in predib.draw(result).axes)


def test_deeplabcut_drops_doubtful_frames(random, tmp_path):
    good = random.random(3000) > 0.05
    x, y = np.where(good, sim.autoregression(random, 0.8, 2, 3000), 900)
    header = "scorer,n,n,n\nbodyparts,Butt/Tail,Butt/Tail,Butt/Tail\ncoords,x,y,likelihood\n"
    body = pd.DataFrame({"x": x, "y": y, "likelihood": np.where(good, 0.99, 0.1)}).to_csv(
        header=False
    )
    (tmp_path / "mouse.csv").write_text(header + body)
    result = study(tmp_path / "mouse.csv", columns="butt/tail")
    assert covers(estimate(result, INFORMATION), 2 * sim.autoregression_bits(0.8, 1))
    assert estimate(result, "rows_dropped", "likelihood under 0.9").value == (~good).sum()


def test_trackmate_is_recognised(random, tmp_path):
    frame = sim.tracks(sim.autoregression(random, 0.5, 10, 200))
    header = "ID,TRACK_ID,FRAME,POSITION_X\n" + 2 * "Spot,Track,Frame,X\n" + ",,,(micron)\n"
    (tmp_path / "spots.csv").write_text(header + frame.to_csv(header=False) + "2000,,0,3\n")
    for options in {}, {"columns": ["x"]}:
        assert estimate(study(tmp_path / "spots.csv", **options), INFORMATION).value == approx(
            estimate(study(frame), INFORMATION).value
        )


def test_lags_without_data_get_a_note_and_no_number(random):
    result = study(sim.tracks(random.standard_normal((50, 20))), lags=[1, 19])
    assert result.lag.values.tolist() == [1] and "Lags from 19 on are left out" in result.notes


@pytest.mark.parametrize(
    "data, options, message",
    [
        (np.arange(30.0) % 7, {}, "too little data"),
        (np.ones(500), {}, "never change"),
        (np.sin(np.arange(5000) / 3), {"window": 2, "signal": "position"}, "infinite"),
        (
            {"t": [0, 1, 1, 2], "x": [1, 2, 3, 4]},
            {},
            "row 2, column 't': duplicate time 1.*`track`",
        ),
        ({"x": [1, 2]}, {"columns": ["y"]}, r"no column 'y'; use one of \['x'\]"),
        (
            {"Mouse": [*"ab"] * 50, "x": np.arange(100) / 7},
            {},
            "'Mouse': this may tell tracks apart",
        ),
        ({"a": [1], "b": [2]}, {}, "say which column is meant with `columns`"),
        ({"t": np.random.default_rng(0).random(500), "x": np.arange(500)}, {}, "unevenly spaced"),
        (np.ones(9), {"lags": [0]}, "lags.0 is 0, but should be greater than or equal to 1"),
        (np.ones(9), {"windw": 2}, "windw is 2, but there is no such key"),
    ],
)
def test_refusals(data, options, message):
    with pytest.raises(ValueError, match=message):
        study(data, **options)


def test_the_unit_changes_nothing_until_it_is_refused():
    values = sim.autoregression(np.random.default_rng(0), 0.9, 3000)
    found = [
        sim.estimate(
            predib.study(scale * values, "trajectory", lags=[1]), "predictive_information"
        ).value
        for scale in (1, 1e-99, 1e49)
    ]
    assert found == pytest.approx([found[0]] * 3)
    for scale in 1e-200, 1e100:
        with pytest.raises(predib.InputError, match="change its unit"):
            predib.study(scale * values, "trajectory")
