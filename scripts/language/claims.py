"""Statements of Bialek's lecture on the bottleneck and language."""

from xarray import Dataset

from predib.studies.study import summary
from scripts.claim import Claims, Finding, Outcome, listed, log_slope, not_judged, require

claim = Claims("Bialek")


@claim(
    "Section 7, page 570",
    "language_plane",
    "Through most of the information plane, the best code assigns states at random.",
    "For both signals, H(code | past) passes 0.01 bits at over half of the curve's points.",
    basis="simulation",
)
def best_codes_are_probabilistic(language_plane: Dataset) -> Outcome:
    shares = (language_plane.randomness > 0.01).mean("point")
    return Outcome(shares > 0.5, f"at {listed(shares, '.0%')} of the points")


@claim(
    "Section 7, page 565",
    "language_growth",
    "Learning finitely many parameters gives logarithmic growth, whose coefficient counts them.",
    "For a coin's one unknown bias, the last doubling gains half a bit, to 5%.",
    basis="theorem",
)
def one_parameter_gives_half_a_logarithm(language_growth: Dataset) -> Outcome:
    require(language_growth.length.max() >= 256, "blocks of 256 or more")
    gain = language_growth.information.sel(case="coin of unknown bias").diff("length")[-1]
    return Outcome(abs(gain - 0.5) < 0.025, f"{gain:.3f} bits")


@claim(
    "Section 7, page 565",
    "language_growth",
    "Learning ever more detail gives growth as a power of the length.",
    "For the Santa Fe process, the exponents of the last two doublings pass 0.05 and agree to 10%.",
    basis="theorem",
)
def endless_detail_gives_a_power_law(language_growth: Dataset) -> Outcome:
    bits = language_growth.information.sel(case="Santa Fe process")
    earlier, last = log_slope(bits[-3:-1]), log_slope(bits[-2:])
    return Outcome(
        last > 0.05 and abs(earlier / last - 1) < 0.1, f"exponents {earlier:.3f} and {last:.3f}"
    )


@claim(
    "Section 7, pages 570 and 571",
    "language_plane",
    "Words clustered by the next word fall into parts of speech.",
    "On held-out sentences of a treebank, agreement with its tags is twice that of shuffled "
    "clusters. The lecture names no corpus.",
    basis="data",
)
def word_clusters_are_parts_of_speech(treebank_words: Dataset) -> Outcome:
    scores = summary(treebank_words).query("quantity == 'tag_agreement'").set_index("group").value
    found, chance = scores["held out"], scores["shuffled"]
    return Outcome(found > 2 * chance, f"AMI {found:.2f}, against {chance:.2f} shuffled")


@claim(
    "Section 7, page 571",
    "language_plane",
    "Twenty clusters of posts, by their words, overlap strongly with the twenty newsgroups.",
    "Their adjusted mutual information with the newsgroups is over one half.",
    basis="data",
)
def document_clusters_are_newsgroups(newsgroups: Dataset) -> Outcome:
    scores = summary(newsgroups).query("quantity == 'group_agreement'").value
    require(len(scores) and newsgroups.overlap.shape == (20, 20), "20 clusters and 20 groups")
    return Outcome(scores.item() > 0.5, f"AMI {scores.item():.2f}")


@claim(
    "Section 7, page 571",
    "language_plane",
    "Nouns clustered by their verbs have similar meanings.",
    "None.",
    basis="data",
)
def noun_clusters_have_meanings() -> Finding:
    return not_judged("the lecture offers this as an impression, with no measure of meaning")
