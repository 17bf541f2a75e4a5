"""A folder of sorted spikes, as Kilosort and Phy write it."""

import re
from pathlib import Path

import numpy as np
import pandas as pd

from predib.errors import InputError
from predib.formats.extras import opening
from predib.formats.text import read_text
from predib.recordings.recording import Account
from predib.recordings.spikes import SpikeTrains

# A curator's labels come before the sorter's own.
LABEL_FILES = ("cluster_group.tsv", "cluster_groups.csv", "cluster_info.tsv", "cluster_KSLabel.tsv")


def read_folder(folder: Path) -> SpikeTrains:
    """Return spike times in seconds, without the clusters that are labelled as noise."""
    for name in "params.py", "spike_times.npy":
        if not (folder / name).is_file():
            raise InputError(f"{folder.name} has no {name}, so it is no Phy or Kilosort folder")
    # params.py is a program, so it is only searched and never run.
    rates = re.findall(
        r"^sample_rate\s*=\s*(\d[\d_]*\.?\d*(?:[eE]\+?\d+)?)\s*(?:#.*)?$",
        read_text(folder / "params.py"),
        re.M,
    )
    if not rates or not (rate := float(rates[-1])):
        raise InputError(
            f"{folder.name}/params.py must have a line such as `sample_rate = 30000.0`"
        )
    curated = folder / "spike_clusters.npy"
    with opening(folder, "Phy folder"):
        samples = np.load(folder / "spike_times.npy").ravel()
        clusters = np.load(curated if curated.exists() else folder / "spike_templates.npy").ravel()
        is_noise = np.isin(clusters, _noise_clusters(folder))
        samples, clusters = samples[~is_noise], clusters[~is_noise]
    account = Account(len(is_noise), "spikes", folder.name)
    account.count_dropped(is_noise.sum(), "in a cluster labelled as noise")
    account.note(f"Times are in seconds, at {rate:g} samples a second.")
    return SpikeTrains(samples / rate, clusters, account=account)


def _noise_clusters(folder: Path) -> list[int]:
    labels = pd.Series(dtype=object)
    for path in (folder / name for name in LABEL_FILES if (folder / name).exists()):
        table = pd.read_csv(path, sep="\t", index_col=0)
        labels = labels.combine_first(
            table.get("group", table.get("KSLabel")).dropna().astype(object)
        )
    return [*labels.index[labels.astype(str).str.strip().str.casefold() == "noise"]]
