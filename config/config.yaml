# Every parameter of the workflow. To change some, put only those in a file of your own and run
#     snakemake --configfile mine.yaml
# "given" marks a value stated in Sachdeva et al. (2021); "ours" marks a choice of this project.
# "reading" marks a definition that the paper leaves open; docs/findings.md gives the reasons.
# A range {low, high, points} is spaced evenly in the logarithm.

oscillator: # time is in relaxation times
  zeta: 0.5 # damping in figures 2, 3, 5 and S1 (given for figure 5, ours elsewhere)
  lag: 1 # prediction lag in those figures (given)
  samples: 5000 # points in the cloud of figure 2 (given)
  seed: 0 # for that cloud (ours)
  budgets: [1, 5] # bits in figure 3 (given, ours)
  rotated_budget: 3 # bits in figure 5 (ours)
  rotation: 90 # degrees by which figure 5 turns the encoder (ours)
  regime_zetas: [2, 1, 0.5] # rows of figure 4 (ours)
  regime_lags: [0.1, 1, 10] # columns of figure 4 (ours)
  regime_budget: 5 # bits in figure 4 (given)
  kalman_noise: { low: 1e-4, high: 100, points: 60 } # in units of Var x, figure S1 (ours)
  transfer: # figure 6
    zeta: 1 # where the encoder of panels a to c is optimal (given)
    lag: 1 # (given)
    budget: 1 # bits (ours)
    example_zeta: 2 # where panel a applies it (ours)
    example_lag: 0.5 # (ours)
    zeta_range: [0.3333333333333333, 3] # what Q integrates over (given)
    lag_range: [0.1, 10] # (given)
    unit_variance: velocity # velocity or position: whose variance stays 1 as zeta changes (reading)
    points: 256 # along each side of the maps (ours)
    nodes: 48 # of the quadrature along each side (ours)

compromise: # an extension: one code for a whole family (all ours)
  budgets: [0.25, 0.5, 1, 1.5, 2, 3] # mean bits, over the oscillators that Q integrates over
  nodes: 10 # of the quadrature along each side
  size: 50 # of the populations, which are the atlas's smallest
  n_mu: [0.1, 1, 10]
  n_s: [0, 3, 10]
  population_budgets: [0.1, 0.2, 0.35, 0.5]

langevin:
  observe: velocity # velocity, position or both: what the windows hold (reading)
  alpha: 0.5 # exponent of the memory, between 0 and 1 (ours)
  gamma: 1 # strength of the friction (ours)
  omega: 1 # frequency of the well (ours)
  lag: 1 # figure 7 (ours)
  step: 1 # time between samples in a window, figure 7 (ours)
  windows: [0, 1, 2, 5, 20] # curves of figure 7b (ours)
  longest_window: 256 # figure 7c (ours)
  sampling: # figure S2
    lag: 10 # (given)
    window: 20 # (given)
    steps: [2, 1, 0.5, 0.25, 0.125] # (ours)

wright_fisher: # haploid; time is in generations
  size: 100 # N (given)
  n_mu: 0.2 # N times the mutation probability (given)
  n_s: 0.001 # N times the selection coefficient (given)
  lag: 1 # (given)
  kernel: diffusion # diffusion, the paper's equation 18, or binomial (reading)
  tolerance: 1e-5 # bits, for the discrete solver (ours)
  curve_clusters: [2, 3, 4, 8, 200] # figure 8c (ours)
  two_code_n_mu: [0.2, 2, 40] # figure 8d to i (given)
  two_code_beta: 4 # (given)
  two_code_budget: 0.9 # bits, wherever that beta gives no code (ours)
  transfer_budget: 0.98 # bits in figure 9; what that beta gives at low mutation (ours)
  transfer_n_mu: [0.2, 20] # low and high mutation in figure 9 (given)
  scan_n_mu: { low: 0.2, high: 40, points: 30 } # figure 10a (ours; the span of figure 8)
  scan_lag: { low: 1, high: 1000, points: 30 } # figure 10b, rounded to whole generations (ours)
  scan_n_s: { low: 0.001, high: 20, points: 30 } # figure 10c (ours)
  few_clusters: [2, 3] # figure 11a and b (given)
  many_clusters: 200 # figures 11c, 11d, S3 and S4 (given)
  low_beta: 1.01 # figures 11c and S3 (given)
  high_beta: 20 # figure 11d (given)
  fine_grid: 400 # intervals of the diffusion in figure S4, which needs more states than codes (ours)

gene_noise: # a simulation, all ours; time is in reporter lifetimes
  repressor: 6 # mean number of repressor molecules
  production: 200 # reporter molecules made in a lifetime with no repressor
  memory: 3 # lifetime of the repressor
  threshold: 4 # repressor molecules that halve production
  hill: 2 # steepness of repression
  cells: 1000 # in each simulated experiment
  seed: 0
  titration: { low: 0.05, high: 40, points: 16 } # of the repressor's mean
  productions: { low: 2, high: 500, points: 7 } # for the points under the bound
  lag: 1 # at which the repressor is predicted

cell_decisions: # "given" here means in Barua and Hatzikirou
  gain: 1 # g, with the sensor on (given)
  bias: 2 # b (given)
  mean: 2 # of the inner state (given)
  beta_prime: 0 # (given)
  betas: [-3, -1, 1, 3] # (ours)
  low: 0.05 # range of the inner state (ours)
  high: 3 # (ours)
  updates: 60 # observations that a learning cell makes (ours)
  cells: 10000 # in the Langevin simulation (ours)
  seed: 0

language: # all ours
  states: 32 # of the two signals in the normalised plane
  classes: 4 # into which the compressible one's states fall
  seed: 0
  stay: 0.9 # chance that the Markov chain repeats a symbol
  exponent: 0.5 # of the Santa Fe process
  doublings: 12 # of the block length

# Your own data; see docs/studies.md.
studies: {}

report:
  examples: false # true adds the studies of public data, and the claims on them; needs a download
  title: The predictive information bottleneck, recomputed
  captions: {} # a caption of your own for any figure, such as {fig06: "..."}

# Grids of parameters; see docs/sweeps.md. Add your own, or drop this one with `atlas: null`.
sweeps:
  atlas:
    caption: >-
      The paper's Q, carried to evolution. Each population's best two-state code is applied to a
      fixed panel of other populations, and what it predicts there is compared with their own codes.
    model: wright_fisher
    grid:
      n_mu: { low: 0.05, high: 10, points: 8 }
      n_s: [0, 1, 3, 10]
      size: [50, 100, 200]
      lag: 1
      kernel: diffusion
    solve: { beta: 20, clusters: 2 }
    transfer_to: { n_mu: [0.1, 1, 10], n_s: [0, 3], size: [50, 200], lag: 1, kernel: diffusion }
    shards: 2
