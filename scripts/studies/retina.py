"""Simulate the files of the one example that needs no download."""

from predib.models.retina import Retina

BINS = 40_000


def run() -> dict[str, str]:
    spikes, stimulus = Retina().simulate(BINS)
    return {
        "retina_spikes": spikes.to_csv(index=False),
        "retina_stimulus": stimulus.to_csv(index=False),
    }
