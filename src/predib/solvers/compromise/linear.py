"""The best compromise among Gaussians: a smooth problem in the encoder's weights.

In joint k, `i_past = ln det(1 + A' S A) / 2` for the past's covariance S, and `i_future` is that
less the same for its covariance given the future. The search starts from the members' own codes.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy import optimize

from predib.estimation.linear import whitener
from predib.information import LN2, Array
from predib.joint.gaussian import GaussianJoint
from predib.solvers.gaussian import at_beta, at_budget

STARTS = 3


@dataclass(frozen=True)
class Family:
    weights: Array
    covariances: Array  # of the past, and of the past given the future, by joint
    joints: list[GaussianJoint]  # the members, and their pool

    @classmethod
    def of(cls, joints: list[GaussianJoint], weights: Array) -> Self:
        roots = [(each.modes.loadings, np.exp(each.modes.log_residual)) for each in joints]
        past = np.array([each.past for each in joints])
        explained = np.array([root * (1 - left) @ root.T for root, left in roots])
        mean, predicted = (np.tensordot(weights, each, 1) for each in (past, explained))
        # The best linear predictor of the past from the future stands in for the future.
        pools = [GaussianJoint(mean, predicted, predicted)]
        if len({each.cross.shape for each in joints}) == 1:
            parts = zip(*((each.cross, each.future) for each in joints), strict=True)
            pools.append(GaussianJoint(mean, *(np.tensordot(weights, each, 1) for each in parts)))
        return cls(weights, np.array([past, past - explained]), [*joints, *pools])

    def nats(self, encoder: Array) -> tuple[Array, Array]:
        """Return the mean i_past and i_future, and their gradients."""
        spread = self.covariances @ encoder
        codes = encoder.T @ spread + np.eye(encoder.shape[1])
        past, lost = np.linalg.slogdet(codes)[1] @ self.weights / 2
        slopes = np.einsum("k,skij->sij", self.weights, spread @ np.linalg.inv(codes))
        return np.array([past, past - lost]), np.array([slopes[0], slopes[0] - slopes[1]])

    def gain_for(self, encoder: Array, budget: float) -> float:
        """Return the factor that brings an encoder to a mean budget in bits."""
        powers = np.linalg.eigvalsh(encoder.T @ self.covariances[0] @ encoder).clip(0)
        log_powers = np.log(powers / powers.max() + 1e-300)

        def surplus(level: float) -> float:
            return (
                float(self.weights @ np.logaddexp(0, level + log_powers).sum(axis=1)) / 2
                - LN2 * budget
            )

        return float(np.exp(optimize.brentq(surplus, -700, 700) / 2) / np.sqrt(powers.max()))

    def own_codes(self, budget: float) -> list[Array]:
        """Return each joint's best encoder for itself, scaled to this mean budget."""
        codes = (at_budget(each.modes, budget).encoder for each in self.joints)
        return [code * self.gain_for(code, budget) for code in codes if code.any()]

    def best(self, beta: float | None, budget: float | None) -> tuple[Array, float]:
        """Return the encoder at a beta or a budget, and the beta."""
        size = self.covariances.shape[-1]
        if budget == 0 or (beta is not None and beta <= 1):
            return np.zeros((size, size)), 1.0 if beta is None else beta
        basis = whitener(np.tensordot(self.weights, self.covariances[0], 1))

        def scaled(encoder: Array) -> tuple[Array, float]:
            gain = 1.0 if budget is None else self.gain_for(encoder, budget)
            return gain * encoder, gain

        def cost(flat: Array) -> tuple[float, Array]:
            encoder, gain = scaled(basis @ flat.reshape(-1, size))
            (past, future), slopes = self.nats(encoder)
            if beta is not None:
                return past / beta - future, (basis.T @ (slopes[0] / beta - slopes[1])).ravel()
            price = (slopes[1] * encoder).sum() / (slopes[0] * encoder).sum()
            return -future, gain * (basis.T @ (price * slopes[0] - slopes[1])).ravel()

        own = (
            self.own_codes(budget)
            if budget
            else [at_beta(each.modes, beta or 0).encoder for each in self.joints]
        )
        padded = (np.pad(code, ((0, 0), (0, size - code.shape[1]))) for code in own)
        points = sorted(
            (np.linalg.lstsq(basis, code)[0].ravel() for code in padded), key=lambda x: cost(x)[0]
        )
        # An unused dimension is a saddle, which a nudge leaves if there is anything to gain.
        nudge = 0.03 * np.random.default_rng(0).standard_normal(len(points[0]))
        limits = {"ftol": 1e-14, "gtol": 1e-9, "maxiter": 1000}
        fits = (
            optimize.minimize(cost, x + nudge, jac=True, method="L-BFGS-B", options=limits).x
            for x in points[:STARTS]
        )
        encoder = scaled(
            basis @ min([points[0], *fits], key=lambda x: cost(x)[0]).reshape(-1, size)
        )[0]
        encoder = (
            encoder @ np.linalg.svd(np.linalg.lstsq(basis, encoder)[0])[2].T
        )  # strongest first
        slopes = (self.nats(encoder)[1] * encoder).sum(axis=(1, 2))
        return encoder, beta or float(slopes[0] / (slopes[1] + 1e-300))
