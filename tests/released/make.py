"""Write this folder's results. Run it only in a checkout of the release f442878, from its top."""

import sys
from pathlib import Path

import numpy as np

import predib
from tests import simulated as sim

FOLDER, random = Path(sys.argv[1]), np.random.default_rng(0)
joint = predib.WrightFisher(10, 0.2).joint(1)
predib.save(predib.bottleneck(joint, beta=[2, 8], clusters=2), FOLDER / "curve.nc")
spikes, stimulus = sim.neuron(random)
for kind, data, options in (
    ("trajectory", predib.Oscillator(0.5).sample(4000, 0.2)[:, 0], {"lags": [1, 5], "window": 2}),
    ("spikes", spikes, {"stimulus": stimulus, "lags": [-2, 0, 2]}),
    ("alleles", sim.pool_seq(random, 50), {}),
    ("table", sim.pairs(random, sim.sticky_table(3, 0.5), 300), {}),
    ("two_reporter", sim.reporters(random), {"draws": 200}),
    ("sequence", random.integers(3, size=2000), {"longest": 2}),
):
    result = predib.study(data, kind, **options)
    predib.save(result, FOLDER / f"{kind}.nc")
    predib.summary(result).to_csv(FOLDER / f"{kind}.csv", index=False)
