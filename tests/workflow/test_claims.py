import subprocess
import sys
from inspect import signature

import numpy as np
import pandas as pd
import pytest
import xarray as xr

import predib
from scripts.verdicts import CLAIMS
from tests.project import ROOT


def put(**changes):
    """Return a function that replaces variables of a result, each by a function of its values."""

    def spoil(result):
        for name, change in changes.items():
            if name not in result:
                continue
            result[name] = result[name].copy(
                data=np.broadcast_to(change(result[name]), result[name].shape)
            )
        return result

    return spoil


def flat(values):
    return 0.5


def flip(dim):
    return lambda values: values.isel({dim: slice(None, None, -1)})


def swap_x_and_v(values):
    return flip("row")(flip("column")(values))


def only_velocity(values):
    return np.diag([1, 0.1])


def longer(growth):
    return growth.assign_coords(window=growth.window * 8)


def rising(bits):
    return bits.window**2


# Data on which each criterion must fail, made from the results that its check reads.
SPOILERS = {
    "data_processing": put(i_future=lambda bits: 2 * bits),
    "exact_past_narrows_position_most": put(limit=swap_x_and_v),
    "one_bit_holds_position": put(past_given_code=swap_x_and_v),
    "velocity_needs_a_large_budget": put(past_given_code=flip("budget")),
    "noise_sets_a_floor": put(future_given_code=lambda covariance: covariance / 2),
    "second_dimension_enters_at_a_critical_beta": put(beta=lambda beta: 1 / beta),
    "one_dimension_is_a_blend": put(past_given_code=only_velocity),
    "slope_at_the_origin": put(i_future=lambda bits: bits / 2),
    "slope_falls_as_lag_squared": put(slope_loss=lambda loss: loss.lag),
    "slope_decays_as_exp_minus_lag": put(slope=lambda slope: 1 / slope.lag),
    "angle_grows_in_proportion_to_lag": put(angle=np.square),
    "overdamped_angle_is_arctan_lag": put(angle=flat),
    "overdamped_angle_reaches_equal_weights": put(angle=flat),
    "underdamped_angle_returns_to_position": put(angle=flat),
    "underdamped_angle_avoids_velocity": put(angle=lambda _: np.pi / 2),
    "shorter_lags_are_predicted_better": put(i_future=flip("lag")),
    "shorter_lags_need_more_memory": put(information=flat),
    "overdamped_codes_hold_position": put(past_given_code=only_velocity),
    "underdamped_codes_become_a_mixture": put(past_given_code=only_velocity),
    "critical_codes_lean_to_position": put(past_given_code=only_velocity),
    "critical_codes_fail_at_long_lags": put(i_future=flat),
    "overdamped_motion_stays_predictable": put(i_future=flip("zeta")),
    "rotation_loses_prediction": put(i_future=flat),
    "kalman_filter_is_under_the_bound": put(i_future=lambda _: 9),
    "transfer_can_pass_the_home_value": put(i_future=flat),
    "critical_code_is_too_fine_when_overdamped": put(i_past=flat),
    "the_best_compromise_blends_position_and_velocity": put(angle=flat, best=lambda bits: 0 * bits),
    "underdamped_encoders_transfer_best": put(q=lambda q: q * 0 + q.zeta),
    "late_encoders_transfer_best": put(q=lambda q: 1 / q.lag),
    "position_tail": put(xx=np.square),
    "velocity_tail": put(vv=np.square),
    "longer_windows_predict_more": put(i_future=flip("window")),
    "history_is_needed": put(information=flat),
    "history_has_diminishing_returns": put(information=lambda bits: 0 * bits + rising(bits)),
    "information_saturates_with_the_window": lambda growth: put(
        information=lambda bits: 0 * bits + rising(bits)
    )(longer(growth)),
    "finer_steps_have_diminishing_returns": put(information=lambda bits: 1 / bits.step),
    "steady_state_moves_to_the_centre": put(prior=lambda prior: -abs(prior.past - 0.3)),
    "beta_four_gives_one_bit": put(i_past_at_given_beta=flat),
    "two_codes_barely_overlap": put(past_given_code=lambda _: 1 / 101),
    "predictions_blur_with_mutation": put(future_given_code=flip("n_mu")),
    "more_states_predict_more": put(i_future=flat),
    "curves_end_at_their_limits": put(i_past=flat, i_future=lambda _: 9),
    "curves_coincide_at_small_budgets": put(i_future=lambda bits: bits * bits.clusters),
    "high_mutation_codes_fail_at_low": put(i_future=flat),
    "low_mutation_codes_work_at_high": put(i_future=lambda bits: bits * bits.source),
    "weak_mutation_is_easiest": put(information=lambda bits: bits.n_mu),
    "selection_lowers_information": put(by_n_s=flip("n_s")),
    "lag_lowers_information": put(by_lag=flip("lag")),
    "three_tiles_are_finer_than_two": put(past_spread=lambda _: 0, i_future=flat),
    "spare_states_are_redundant_at_low_beta": put(
        past_mean=lambda mean: mean.ndim, i_future=lambda bits: bits.ndim
    ),
    "degeneracy_lifts_at_high_beta": put(codes=lambda _: 2),
    "many_codes_stay_local": put(past_spread=flat),
    "two_reporters_separate_the_noise": put(simulated=lambda noise: noise + 1),
    "intrinsic_noise_falls_with_expression": put(exact=flip("repressor")),
    "extrinsic_noise_peaks_in_between": put(exact=flat),
    "no_sensing_gives_an_exponential": put(printed=flat),
    "equation_30_follows_from_29": put(printed=flat),
    "positive_beta_gives_two_peaks": put(printed_peaks=lambda _: 3),
    "entropy_acts_as_a_force": put(relaxed=flat),
    "drift_has_a_quadratic_term": put(printed_drift=flat),
    "updates_move_by_the_information": put(divergence=flat),
    "learning_lowers_uncertainty": put(gain=flat, covariance=flat, excess=flat),
    "best_codes_are_probabilistic": put(randomness=lambda _: 0),
    "one_parameter_gives_half_a_logarithm": put(information=flat),
    "endless_detail_gives_a_power_law": put(information=flat),
    "ignoring_velocity_is_suboptimal": put(i_future=lambda _: 9),
    "windows_add_nothing_to_the_state": put(windowed=lambda bits: bits + 0.01),
    "short_lag_limit": put(information=lambda bits: bits * bits.zeta),
    "precision_follows_the_prior": put(past_spread=flat),
    "divergence_is_fishers_metric": put(fisher_expansion=flat),
    "information_is_a_quadratic_form": put(fisher_information=flat),
    "learning_in_continuous_time": put(rate_error=flat),
    "pointwise_information_adds": put(sum_error_apart=flat),
    "equation_10_is_steady": put(drift_left=flat),
    "equation_23_separates": put(printed_residual=flat),
    "least_uncertainty_is_a_special_case": put(
        quadrature=lambda p: p + 1, least_uncertainty=lambda p: 0 * p + p.x + 1
    ),
}

# For those that the exact results contradict: data on which the statement would have held.
AS_STATED = {
    "second_dimension_enters_at_a_critical_beta": put(beta=lambda beta: beta - 6.3819 + 1.1578),
    "equation_23_separates": put(printed_residual=lambda _: 0),
    "pointwise_information_adds": put(sum_error_joint=lambda _: 0),
    "slope_decays_as_exp_minus_lag": put(slope=lambda slope: np.exp(-slope.lag)),
    "beta_four_gives_one_bit": put(i_past_at_given_beta=lambda _: 1),
    "equation_30_follows_from_29": lambda states: states.assign(printed=states.derived),
    "drift_has_a_quadratic_term": lambda result: result.assign(printed_drift=result.tilted),
    "slope_falls_as_lag_squared": put(slope_loss=lambda loss: loss.lag**2),
    "overdamped_angle_is_arctan_lag": put(angle=lambda angle: np.arctan(angle.lag)),
    "late_encoders_transfer_best": put(q=lambda q: q.lag),
    "velocity_tail": put(vv=lambda vv: vv.time**-1.5),
    "high_mutation_codes_fail_at_low": put(
        i_future=lambda bits: bits / bits.coords.get("source", 1)
    ),
}
BY_ID = {claim.id: claim for claim in CLAIMS}
# Under the default config. Every claim that is not listed holds.
VERDICTS = {
    "differs": {
        "second_dimension_enters_at_a_critical_beta",
        "slope_falls_as_lag_squared",
        "overdamped_angle_is_arctan_lag",
        "velocity_tail",
        "high_mutation_codes_fail_at_low",
        "equation_23_separates",
        "drift_has_a_quadratic_term",
        "equation_30_follows_from_29",
    },
    "partly": {
        "slope_decays_as_exp_minus_lag",
        "late_encoders_transfer_best",
        "beta_four_gives_one_bit",
    },
    "depends": {"pointwise_information_adds", "learning_lowers_uncertainty"},
    "not_judged": {
        "long_lag_limit",
        "six_estimates_of_noise",
        "d22_is_noisier",
        "both_kinds_of_noise_matter",
        "word_clusters_are_parts_of_speech",
        "document_clusters_are_newsgroups",
        "noun_clusters_have_meanings",
    },
}
NOT_JUDGED = VERDICTS["not_judged"]


def verdict(built, name, change):
    names = list(signature(BY_ID[name].check).parameters)
    results = {each: predib.load(next(built.results.glob(f"*/{each}.nc"))) for each in names}
    with xr.set_options(keep_attrs=True):
        return BY_ID[name].judge({key: change(each) for key, each in results.items()})["verdict"]


@pytest.mark.parametrize("name", [name for name in BY_ID if name not in NOT_JUDGED])
def test_each_criterion_can_fail(built, name):
    assert verdict(built, name, SPOILERS[name]) == "differs"


@pytest.mark.parametrize("name", AS_STATED)
def test_each_criterion_that_fails_could_have_held(built, name):
    assert verdict(built, name, AS_STATED[name]) == "holds"


def test_a_changed_config_is_not_judged(built):
    def moved(result):
        return result.assign_attrs(parameters=result.parameters.replace('"zeta": 0.5', '"zeta": 2'))

    def softer(result):
        return result.assign_attrs(parameters=result.parameters.replace('"omega": 1', '"omega": 0'))

    assert verdict(built, "rotation_loses_prediction", moved) == "not_applicable"
    assert verdict(built, "position_tail", softer) == "not_applicable"
    nothing = put(i_future=lambda _: 0)
    assert verdict(built, "overdamped_motion_stays_predictable", nothing) == "not_applicable"


def test_every_default_verdict_and_the_docs_that_quote_them(fresh):
    command = [sys.executable, "-m", "snakemake", "claims"]
    subprocess.run(command, cwd=fresh.folder, env=fresh.env, check=True, capture_output=True)
    table = pd.read_csv(fresh.results / "claims.csv", keep_default_na=False)
    expected = dict.fromkeys(BY_ID, "holds")
    expected |= {name: verdict for verdict, names in VERDICTS.items() for name in names}
    assert dict(zip(table.id, table.verdict, strict=True)) == expected
    assert len(table) == len(CLAIMS) and not table[table.basis == "theorem"].counted.any()

    others = table.set_index("id").other_verdicts
    assert "position windows: differs" in others["information_saturates_with_the_window"]
    assert others["underdamped_encoders_transfer_best"] == "Var x held at 1: differs"

    counts = table[table.counted & table.source.str.startswith("Sachdeva")].verdict.value_counts()
    headline = f"Of {counts.sum()} statements that the paper could have got wrong, {counts.holds} "
    headline += f"hold, {counts.partly} hold in part and {counts.differs} differ"
    assert headline in " ".join((ROOT / "README.md").read_text().split())
    findings = (ROOT / "docs/findings.md").read_text()
    for row in table[table.verdict.isin(["differs", "partly", "depends"])].itertuples():
        assert f"| {row.verdict} | {row.claim}" in findings


def test_a_config_key_switches_the_reading(project):
    project.run("claims", config={"langevin": {"observe": "both"}})
    row = pd.read_csv(project.results / "claims.csv").set_index("id").loc["history_is_needed"]
    assert (row.reading, row.verdict) == ("windows of position and velocity", "differs")
    assert "velocity windows: holds" in row.other_verdicts


@pytest.mark.parametrize(
    "name, study, kind, path",
    [
        ("six_estimates_of_noise", "elowitz", "two_reporter", "gene_noise/elowitz_2002.csv"),
        ("d22_is_noisier", "elowitz", "two_reporter", "gene_noise/elowitz_2002.csv"),
        ("both_kinds_of_noise_matter", "elowitz", "two_reporter", "gene_noise/elowitz_2002.csv"),
        ("word_clusters_are_parts_of_speech", "treebank_words", "text", "text/english_ewt.conllu"),
        (
            "document_clusters_are_newsgroups",
            "newsgroups",
            "documents",
            "text/newsgroups_counts.npz",
        ),
    ],
)
def test_claims_on_public_data_hold_and_can_fail(public, name, study, kind, path):
    labels = {"labels": public("text/newsgroups_labels.txt")} if kind == "documents" else {}
    result = predib.study(public(path), kind, **labels)
    assert BY_ID[name].judge({study: result})["verdict"] == "holds"
    result["summary_value"] = xr.where(result.summary_quantity == "intrinsic_noise", 0.4, 0.01)
    assert BY_ID[name].judge({study: result})["verdict"] == "differs"
