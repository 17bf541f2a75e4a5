"""Statements about evolution (Sachdeva et al., section 2.3)."""

import numpy as np
from xarray import DataArray, Dataset

from scripts.claim import ROUNDING, Claims, Finding, Given, Outcome, listed, read_as, require

claim = Claims("Sachdeva et al. 2021")
PAPER: Given = {"size": 100, "n_s": 0.001, "lag": 1}
WEAK: Given = PAPER | {"n_mu": 0.2}
THREE_RATES: Given = PAPER | {"two_code_n_mu": [0.2, 2, 40]}
TWO_RATES: Given = PAPER | {"transfer_n_mu": [0.2, 20]}
TILINGS: Given = WEAK | {
    "few_clusters": [2, 3],
    "many_clusters": 200,
    "low_beta": 1.01,
    "high_beta": 20,
}


def overlap(codes: Dataset, side: str) -> DataArray:
    """Return the probability that the two codes' distributions share."""
    return codes[f"{side}_given_code"].min("code").sum(side)


def kept(transfer: Dataset, source: float, target: float) -> float:
    """Return the transferred code's i_future, as a share of that of the target's own code."""
    bits = transfer.i_future.sel(n_mu=target)
    return (bits.sel(source=source) / bits.sel(source=target)).item()


@claim(
    "Section 2.3, Fig 8d to f",
    "fig08",
    "The steady state peaks at the edges under weak mutation, and at one half under strong.",
    "Its mode is at 0 or 1 for n_mu 0.2, and within 0.05 of one half for 2 and 40.",
    **THREE_RATES,
)
def steady_state_moves_to_the_centre(wright_fisher_two_codes: Dataset) -> Outcome:
    modes = wright_fisher_two_codes.prior.idxmax("past").values
    return Outcome([modes[0] in (0, 1), *(abs(modes[1:] - 0.5) < 0.05)], f"modes {listed(modes)}")


@claim(
    "Fig 8d to i, caption",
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
    "Section 2.3, Fig 8d to f",
    "fig08",
    "The two codes stand for nearly separate ranges of past frequency.",
    "Their distributions of the past share under a tenth of their probability, at each rate.",
    **THREE_RATES,
)
def two_codes_barely_overlap(wright_fisher_two_codes: Dataset) -> Outcome:
    shared = overlap(wright_fisher_two_codes, "past")
    return Outcome(shared < 0.1, f"they share {listed(shared, '.0%')}")


@claim(
    "Section 2.3, Fig 8g to i",
    "fig08",
    "The futures that the two codes predict overlap more as mutation grows.",
    "The probability that they share rises from each rate to the next.",
    **THREE_RATES,
)
def predictions_blur_with_mutation(wright_fisher_two_codes: Dataset) -> Outcome:
    shared = overlap(wright_fisher_two_codes, "future")
    return Outcome(np.diff(shared) > 0, f"they share {listed(shared, '.0%')}")


@claim(
    "Fig 8c, caption",
    "fig08",
    "A code with more states can predict more.",
    "The end of the curve rises from each m to the next.",
    basis="theorem",
    **WEAK,
)
def more_states_predict_more(wright_fisher_curves: Dataset) -> Outcome:
    require(wright_fisher_curves.sizes["clusters"] > 1, "several values of m")
    ends = wright_fisher_curves.i_future.max("point")
    return Outcome(np.diff(ends) > 0, f"{listed(ends)} bits")


@claim(
    "Fig 8c, caption",
    "fig08",
    "A code with few states runs up against log m, and no code passes I(past; future).",
    "For m up to 8, the curve ends within 5% under log2 m; i_future never passes I(past; future).",
    basis="theorem",
    **WEAK,
)
def curves_end_at_their_limits(wright_fisher_curves: Dataset) -> Outcome:
    curves = wright_fisher_curves
    shares = (curves.i_past.max("point") / np.log2(curves.clusters)).sel(clusters=slice(8))
    under = (curves.i_future < curves.information + 1e-9).all()
    met = [*((shares > 0.95) & (shares < 1 + 1e-9)), under]
    return Outcome(met, f"ends at {listed(shares, '.1%')} of log2 m")


@claim(
    "Section 2.3, Fig 8c",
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
    "Section 2.3, Fig 9a",
    "sampled_histogram",
    "A code made for high mutation does not predict at low mutation, and so transfers worse.",
    "It keeps under half of the i_future of the code made for low mutation; and a smaller share "
    "than that code keeps at high mutation.",
    **TWO_RATES,
)
def high_mutation_codes_fail_at_low(
    wright_fisher_transfer: Dataset, wright_fisher_histogram: Dataset
) -> Finding:
    back = kept(wright_fisher_transfer, 0.2, 20)

    def fails(share: float, reading: str) -> Outcome:
        text = f"it keeps {share:.0%}, against {back:.0%} the other way"
        return Outcome([share < 0.5, share < back], text, reading)

    blind = wright_fisher_histogram.sel(rarest=1e-4, method="nearest")
    return read_as(
        fails(kept(wright_fisher_transfer, 20, 0.2), ""),
        fails(float(blind.i_future / blind.optimal), "left at 50/50 on states rarer than 1e-4"),
    )


@claim(
    "Fig 9b, caption",
    "fig09",
    "A code made for low mutation still predicts well at high mutation.",
    "It keeps at least half of the i_future of the code made for high mutation.",
    **TWO_RATES,
)
def low_mutation_codes_work_at_high(wright_fisher_transfer: Dataset) -> Outcome:
    share = kept(wright_fisher_transfer, 0.2, 20)
    return Outcome(share >= 0.5, f"it keeps {share:.0%}")


@claim(
    "Section 2.3, Fig 10a",
    "fig10",
    "Prediction is easiest at weak mutation, and gets harder as mutation grows.",
    "I(past; future) falls at every step from n_mu = 0.2, which the paper calls weak, upward.",
    **PAPER,
)
def weak_mutation_is_easiest(wright_fisher_peak: Dataset) -> Finding:
    def falls(bits: DataArray, reading: str) -> Outcome:
        text = (
            f"{bits[0]:.2f} bits at n_mu {bits.n_mu[0]:.2g} and {bits[-1]:.2f} at "
            f"{bits.n_mu[-1]:.2g}; highest at {bits.idxmax():.2g}"
        )
        return Outcome(np.diff(bits) < 0, text, reading)

    bits = wright_fisher_peak.information
    return read_as(falls(bits.sel(n_mu=slice(0.2, None)), ""), falls(bits, "down to n_mu = 0.001"))


@claim(
    "Section 2.3, Fig 10c",
    "fig10",
    "Stronger selection leaves less to predict.",
    "I(past; future) falls at every step of the scan in n_s.",
    **WEAK,
)
def selection_lowers_information(wright_fisher_scans: Dataset) -> Outcome:
    bits = wright_fisher_scans.by_n_s
    return Outcome(np.diff(bits) < 0, f"from {bits[0]:.2f} to {bits[-1]:.2f} bits")


@claim(
    "Section 2.3, Fig 10b",
    "fig10",
    "The further ahead, the less can be predicted.",
    "I(past; future) never rises along the scan in lag, and ends lower than it starts.",
    basis="theorem",
)
def lag_lowers_information(wright_fisher_scans: Dataset) -> Outcome:
    bits = wright_fisher_scans.by_lag
    require(bits[0] > 0 and len(bits) > 1, "something to predict, at several lags")
    met = (np.diff(bits) < 1e-12).all() and bits[-1] < bits[0]
    return Outcome(met, f"from {bits[0]:.2f} to {bits[-1]:.1g} bits")


@claim(
    "Section 2.3, Fig 11a and b",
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
    "Fig 11c, S3 Fig",
    "figS3",
    "At beta 1.01, most of 200 codes are copies, and they do no better than two.",
    "From a random start, nine in ten end with a mean within 0.03 of one of the two-state code's; "
    "and i_future agrees to 0.02 bits.",
    **TILINGS,
)
def spare_states_are_redundant_at_low_beta(
    wright_fisher_copies: Dataset, wright_fisher_tilings: Dataset
) -> Outcome:
    many, two = wright_fisher_copies, wright_fisher_tilings.sel(case="few_low")
    distances = abs(many.past_mean.values[:, None] - two.past_mean.values[:2])
    share = np.mean(distances.min(axis=1) < 0.03)
    text = f"{share:.0%} are copies; {many.i_future:.3f} bits against {two.i_future:.3f}"
    return Outcome([share >= 0.9, abs(many.i_future - two.i_future) < 0.02], text)


@claim(
    "Section 2.3, Fig 11d",
    "fig11",
    "At beta 20 the spare states come into use.",
    "More than ten times as many distinct codes are used as at beta 1.01.",
    **TILINGS,
)
def degeneracy_lifts_at_high_beta(wright_fisher_tilings: Dataset) -> Outcome:
    low, high = wright_fisher_tilings.codes.sel(case=["many_low", "many_high"]).values
    return Outcome(high > 10 * low, f"{high} codes against {low}")


@claim(
    "Sections 2.3 and 3, Fig 11d",
    "fig11",
    "With many states, each code still stands for its own narrow range of frequency.",
    "At beta 20, every code's standard deviation is under a tenth of the steady state's.",
    **TILINGS,
)
def many_codes_stay_local(wright_fisher_tilings: Dataset) -> Outcome:
    code = wright_fisher_tilings.sel(case="many_high")
    share = code.past_spread.max() / code.past.weighted(code.prior).std()
    return Outcome(share < 0.1, f"the widest has {share:.1%} of it")


def spread_against_prior(code: Dataset) -> float:
    """Return the rank correlation of a code's spread with the prior, or 0 if no spread varies."""
    used = code[["past_spread", "prior_at_mean"]].isel(code=code.weight > 0).to_pandas()
    if np.ptp(used.past_spread) < ROUNDING:
        return 0.0
    return used.past_spread.round(12).rank().corr(used.prior_at_mean.rank())


@claim(
    "Section 2.3, Fig 11d and S4 Fig",
    "figS4",
    "With 200 codes and a high beta, codes are more precise where the steady state is higher.",
    "The rank correlation of a code's spread with the prior at its mean is under -0.5, at beta 20 "
    "and at infinite beta.",
    **TILINGS,
)
def precision_follows_the_prior(
    wright_fisher_precision: Dataset, wright_fisher_tilings: Dataset
) -> Outcome:
    codes = wright_fisher_tilings.sel(case="many_high"), wright_fisher_precision
    correlations = np.array([spread_against_prior(code) for code in codes])
    text = (
        f"{listed(correlations, '.2f')}; the second on {wright_fisher_precision.states:.0f} states"
    )
    return Outcome(correlations < -0.5, text)
