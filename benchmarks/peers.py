"""Other packages' solvers, each driven to return one encoder (past by code) per beta."""

import contextlib
import io
from unittest import mock

import numpy as np

EMBO_TIGHT = (3, 5000, 1e-8)  # restarts, iterations, relative tolerance
EMBO_DEFAULT = (3, 100, 1e-3)


def embo(table, betas, clusters, settings):
    from embo import core

    prior, encoders, seen = table.sum(axis=1), [], {}
    information = core.mi_x1x2_c

    # embo returns informations only, so its encoders are caught on their way to being scored.
    def catch(first, second, conditional):
        value = information(first, second, conditional)
        if second is prior:
            seen[value] = conditional.T
        return value

    np.random.seed(0)  # noqa: NPY002 - embo draws from the global generator
    with mock.patch.object(core, "mi_x1x2_c", catch), np.errstate(all="ignore"):
        for beta in betas:  # embo measures divergences in bits but exponentiates them as nats
            arguments = prior, table.sum(axis=0), table.T / prior, clusters, *settings
            i_past, *_ = core.InformationBottleneck.beta_iter(1, beta * np.log(2), *arguments)
            encoders.append(seen[i_past])
    return encoders


def bioib(table, betas):
    import anndata
    import bioib as package
    import pandas as pd

    futures = [str(index) for index in range(table.shape[1])]
    data = anndata.AnnData(table.T.copy(), obs=pd.DataFrame({"future": futures}, index=futures))
    solver = package.bioIB(data, "future", futures, beta=betas[-1], num_betas=len(betas))
    with contextlib.redirect_stdout(io.StringIO()):
        solver._reverse_annealing()
    return [np.asarray(encoder, float).T for encoder in solver._probs_dict["p_xhat_mid_x"]][::-1]


def sib(counts, clusters):
    from scipy import sparse
    from sib import SIB

    solver = SIB(clusters, random_state=0, n_jobs=1, n_init=10, uniform_prior=False)
    return solver.fit(sparse.csr_matrix(counts)).labels_
