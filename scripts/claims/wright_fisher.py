"""Statements about evolution (Sachdeva et al., section 2.3). Each is checked under both kernels."""

from typing import Any

import numpy as np
from xarray import DataArray, Dataset

from scripts.claims.claim import Claims, Outcome, listed, require

claim = Claims("Sachdeva et al. 2021")
PAPER: dict[str, Any] = {"size": 100, "n_s": 0.001, "lag": 1}
WEAK = PAPER | {"n_mu": 0.2}
THREE_RATES = PAPER | {"two_code_n_mu": [0.2, 2, 40]}
TWO_RATES = PAPER | {"transfer_n_mu": [0.2, 20]}
TILINGS = WEAK | {"few_clusters": [2, 3], "many_clusters": 200, "low_beta": 1.01, "high_beta": 20}


def overlap(codes: Dataset, side: str) -> DataArray:
    """Return the probability that the two codes' distributions share."""
    return codes[f"{side}_given_code"].min("code").sum(side)


def kept(transfer: Dataset, source: float, target: float) -> float:
    """Return the transferred code's i_future, as a share of that of the target's own code."""
    bits = transfer.i_future.sel(n_mu=target)
    return (bits.sel(source=source) / bits.sel(source=target)).item()


@claim(
    "fig08",
    "The steady state peaks at the edges under weak mutation, and at one half under strong.",
    "Its mode is at 0 or 1 for n_mu 0.2, and within 0.05 of one half for 2 and 40.",
    **THREE_RATES,
)
def steady_state_moves_to_the_centre(wright_fisher_two_codes: Dataset) -> Outcome:
    modes = wright_fisher_two_codes.prior.idxmax("past").values
    return Outcome([modes[0] in (0, 1), *(abs(modes[1:] - 0.5) < 0.05)], f"modes {listed(modes)}")


@claim(
    "wright_fisher_onset",
    "With two states, a beta of about 4 gives a code of about one bit at all three mutation rates.",
    "At beta 4, i_past is at least 0.8 bits for n_mu 0.2, 2 and 40.",
    **THREE_RATES,
    two_code_beta=4,
)
def beta_four_gives_one_bit(
    wright_fisher_two_codes: Dataset, wright_fisher_onset: Dataset
) -> Outcome:
    bits, needed = wright_fisher_two_codes.i_past_at_given_beta, wright_fisher_two_codes.beta[-1]
    text = (
        f"{listed(bits, '.2f')} bits; at n_mu 40 a code appears at beta "
        f"{wright_fisher_onset.unstable:.3g}, and figure 8 needs beta {needed:.0f}"
    )
    return Outcome(bits >= 0.8, text)


@claim(
    "fig08",
    "The two codes stand for nearly separate ranges of past frequency.",
    "Their distributions of the past share under a tenth of their probability, at each rate.",
    **THREE_RATES,
)
def two_codes_barely_overlap(wright_fisher_two_codes: Dataset) -> Outcome:
    shared = overlap(wright_fisher_two_codes, "past")
    return Outcome(shared < 0.1, f"they share {listed(shared, '.0%')}")


@claim(
    "fig08",
    "The futures that the two codes predict overlap more as mutation grows.",
    "The probability that they share rises from each rate to the next.",
    **THREE_RATES,
)
def predictions_blur_with_mutation(wright_fisher_two_codes: Dataset) -> Outcome:
    shared = overlap(wright_fisher_two_codes, "future")
    return Outcome(np.diff(shared) > 0, f"they share {listed(shared, '.0%')}")


@claim(
    "fig08",
    "A code with more states can predict more.",
    "The end of the curve rises from each m to the next.",
    **WEAK,
)
def more_states_predict_more(wright_fisher_curves: Dataset) -> Outcome:
    require(wright_fisher_curves.sizes["clusters"] > 1, "several values of m")
    ends = wright_fisher_curves.i_future.max("point")
    return Outcome(np.diff(ends) > 0, f"{listed(ends)} bits")


@claim(
    "fig08",
    "A code with few states runs up against log m, and no code passes I(past; future).",
    "For m up to 8, the curve ends within 5% under log2 m; i_future never passes I(past; future).",
    **WEAK,
)
def curves_end_at_their_limits(wright_fisher_curves: Dataset) -> Outcome:
    curves = wright_fisher_curves
    shares = (curves.i_past.max("point") / np.log2(curves.clusters)).sel(clusters=slice(8))
    under = (curves.i_future < curves.information + 1e-9).all()
    met = [*((shares > 0.95) & (shares < 1 + 1e-9)), under]
    return Outcome(met, f"ends at {listed(shares, '.1%')} of log2 m")


@claim(
    "fig08",
    "Curves for different m coincide at small budgets, and part only near log m.",
    "Up to half of log2 m, each curve is within 0.01 bits of that for the largest m.",
    **WEAK,
)
def curves_coincide_at_small_budgets(wright_fisher_curves: Dataset) -> Outcome:
    require(wright_fisher_curves.sizes["clusters"] > 1, "several values of m")
    *limited, largest = (
        wright_fisher_curves.sel(clusters=m) for m in wright_fisher_curves.clusters
    )
    gaps = []
    for curve in limited:
        early = largest.isel(point=largest.i_past <= np.log2(curve.clusters) / 2)
        gaps.append(
            abs(early.i_future - np.interp(early.i_past, curve.i_past, curve.i_future)).max()
        )
    return Outcome(np.array(gaps) < 0.01, f"largest gaps {listed(gaps, '.1g')} bits")


@claim(
    "sampled_histogram",
    "A code made for high mutation does not predict at low mutation.",
    "It keeps under half of the i_future of the code made for low mutation.",
    **TWO_RATES,
)
def high_mutation_codes_fail_at_low(
    wright_fisher_transfer: Dataset, wright_fisher_histogram: Dataset
) -> Outcome:
    share, blind = kept(wright_fisher_transfer, 20, 0.2), wright_fisher_histogram
    text = (
        f"it keeps {share:.0%} (at the beta of figure 8, {blind.exact:.2f} of {blind.optimal:.2f} "
        f"bits, or {blind.i_future.sel(rarest=1e-4, method='nearest'):.2f} if states rarer than "
        "1e-4 are left at 50/50)"
    )
    return Outcome(share < 0.5, text)


@claim(
    "fig09",
    "A code made for low mutation still predicts well at high mutation.",
    "It keeps at least half of the i_future of the code made for high mutation.",
    **TWO_RATES,
)
def low_mutation_codes_work_at_high(wright_fisher_transfer: Dataset) -> Outcome:
    share = kept(wright_fisher_transfer, 0.2, 20)
    return Outcome(share >= 0.5, f"it keeps {share:.0%}")


@claim(
    "fig09",
    "The low-mutation code is the more transferable of the two.",
    "It keeps a larger share of the other rate's i_future than the high-mutation code does.",
    **TWO_RATES,
)
def low_mutation_codes_transfer_better(wright_fisher_transfer: Dataset) -> Outcome:
    up, down = kept(wright_fisher_transfer, 0.2, 20), kept(wright_fisher_transfer, 20, 0.2)
    return Outcome(up > down, f"{up:.0%} against {down:.0%}")


@claim(
    "mutation_peak",
    "Prediction is easiest in the limit of weak mutation, and gets harder as mutation grows.",
    "I(past; future) falls with n_mu below 0.1, and falls with n_mu above 1.",
    **PAPER,
)
def weak_mutation_is_easiest(wright_fisher_scans: Dataset) -> Outcome:
    bits = wright_fisher_scans.by_n_mu
    sides = [bits.sel(n_mu=side) for side in (slice(0.1), slice(1, None))]
    require(min(map(len, sides)) > 1, "a scan of n_mu from below 0.1 to above 1")
    text = f"peak of {bits.max():.2f} bits at n_mu {bits.idxmax():.2g}; "
    text += f"{bits[0]:.2f} at {bits.n_mu[0]:g}"
    return Outcome([(np.diff(side) < 0).all() for side in sides], text)


@claim(
    "fig10",
    "Stronger selection leaves less to predict.",
    "I(past; future) falls at every step of the scan in n_s.",
    **WEAK,
)
def selection_lowers_information(wright_fisher_scans: Dataset) -> Outcome:
    bits = wright_fisher_scans.by_n_s
    return Outcome(np.diff(bits) < 0, f"from {bits[0]:.2f} to {bits[-1]:.2f} bits")


@claim(
    "fig10",
    "The further ahead, the less can be predicted.",
    "I(past; future) never rises along the scan in lag, and ends lower than it starts.",
)
def lag_lowers_information(wright_fisher_scans: Dataset) -> Outcome:
    bits = wright_fisher_scans.by_lag
    require(bits[0] > 0 and len(bits) > 1, "something to predict, at several lags")
    met = (np.diff(bits) < 1e-12).all() and bits[-1] < bits[0]
    return Outcome(met, f"from {bits[0]:.2f} to {bits[-1]:.1g} bits")


@claim(
    "fig11",
    "Three states tile the frequencies more finely than two, and predict more.",
    "The past's standard deviation given the code is smaller on average, and i_future larger.",
    **TILINGS,
)
def three_tiles_are_finer_than_two(wright_fisher_tilings: Dataset) -> Outcome:
    codes = wright_fisher_tilings.sel(case=["few", "more"])
    spread, bits = (codes.past_spread * codes.weight).sum("code"), codes.i_future
    text = f"mean spread {listed(spread)}; {listed(bits)} bits"
    return Outcome([spread[1] < spread[0], bits[1] > bits[0]], text)


@claim(
    "figS3",
    "At beta 1.01, a code allowed 200 states is no better than one allowed two.",
    "Their i_future agree to 0.01 bits, and the larger uses no more distinct codes.",
    **TILINGS,
)
def spare_states_are_redundant_at_low_beta(wright_fisher_tilings: Dataset) -> Outcome:
    codes = wright_fisher_tilings.sel(case=["few_low", "many_low"])
    met = [np.ptp(codes.i_future.values) < 0.01, codes.codes[1] <= codes.codes[0]]
    return Outcome(met, f"{listed(codes.i_future)} bits with {listed(codes.codes)} codes")


@claim(
    "fig11",
    "At beta 20 the spare states come into use.",
    "More than ten times as many distinct codes are used as at beta 1.01.",
    **TILINGS,
)
def degeneracy_lifts_at_high_beta(wright_fisher_tilings: Dataset) -> Outcome:
    low, high = wright_fisher_tilings.codes.sel(case=["many_low", "many_high"]).values
    return Outcome(high > 10 * low, f"{high} codes against {low}")


@claim(
    "fig11",
    "With many states, each code still stands for its own narrow range of frequency.",
    "At beta 20, every code's standard deviation is under a tenth of the steady state's.",
    **TILINGS,
)
def many_codes_stay_local(wright_fisher_tilings: Dataset) -> Outcome:
    code = wright_fisher_tilings.sel(case="many_high")
    share = code.past_spread.max() / code.past.weighted(code.prior).std()
    return Outcome(share < 0.1, f"the widest has {share:.1%} of it")


def precision_follows_the_prior(code: Dataset) -> Outcome:
    used = code.isel(code=code.weight > 0)
    spread = used.past_spread.values
    if np.ptp(spread) < 1e-12:
        return Outcome(False, f"all {len(spread)} codes have a spread of {spread.max():.0f}")
    ranks = np.argsort(np.argsort([spread, np.interp(used.past_mean, code.past, code.prior)]))
    correlation = np.corrcoef(*ranks).item(1)
    text = (
        f"spreads from {spread.min():.1g} to {spread.max():.2g}, rank correlation {correlation:.2f}"
    )
    return Outcome(correlation < -0.5, text)


@claim(
    "fig11",
    "At high beta, codes are more precise where the steady state is higher.",
    "At beta 20, the rank correlation of a code's spread with the prior at its mean is under -0.5.",
    **TILINGS,
)
def precision_follows_the_prior_at_high_beta(wright_fisher_tilings: Dataset) -> Outcome:
    return precision_follows_the_prior(wright_fisher_tilings.sel(case="many_high"))


@claim(
    "figS4",
    "At infinite beta with 200 states, the spread of the past still varies from code to code.",
    "The same rank correlation is under -0.5 at infinite beta.",
    **TILINGS,
)
def precision_follows_the_prior_at_infinite_beta(wright_fisher_tilings: Dataset) -> Outcome:
    return precision_follows_the_prior(wright_fisher_tilings.sel(case="many_exact"))
