# Changes to predib's defaults. Use with: predib run --configfile predib.yaml
# Every key is described in docs/configuration.md of the predib repository.

oscillator:
  zeta: 0.5 # damping: below 1 it rings, above 1 it creeps

langevin:
  alpha: 0.5 # exponent of the friction's memory, between 0 and 1

wright_fisher:
  size: 100 # individuals
  n_mu: 0.2 # size times the mutation probability

# Your own data. Build with the target `studies`.
# studies:
#   mouse:
#     kind: trajectory
#     path: tracks.csv
#     columns: [x, y]
#     lags: [1, 5, 20]

# A grid of parameters. Build with the target `sweeps`.
# sweeps:
#   damping:
#     model: oscillator
#     grid: { zeta: { low: 0.1, high: 10, points: 20 }, lag: [0.5, 1, 2] }
#     solve: { i_past: [1, 3] }
