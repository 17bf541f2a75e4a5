# What the report calls the config keys that figures.yaml lists, by the last part of each.
alpha: exponent of the memory, α
beta_prime: constant term, β′
betas: sensitivities, β
bias: bias, b
budget: budget, in bits
budgets: budgets, in bits
cells: simulated cells
classes: classes of states
exponent: exponent of the power law
few_clusters: states of the small codes
fine_grid: intervals of the grid
gain: gain, g
gamma: strength of the friction, γ
high: highest inner state
high_beta: high β
hill: steepness of repression
kernel: model of one generation
lag: lag
lag_range: range of lags in Q
low: lowest inner state
low_beta: low β
many_clusters: states of the large code
mean: mean inner state
memory: lifetime of the repressor
n_mu: mutation, Nμ
n_s: selection, Ns
observe: what the windows hold
omega: frequency of the well, ω
production: reporters made in a lifetime
regime_budget: budget, in bits
regime_lags: lags
regime_zetas: dampings, ζ
repressor: mean repressor molecules
rotated_budget: budget, in bits
rotation: turn, in degrees
samples: points in the cloud
size: population size, N
states: states
stay: chance of repeating a symbol
step: time between samples
steps: times between samples
threshold: repressors that halve production
transfer_budget: budget, in bits
transfer_n_mu: low and high mutation, Nμ
two_code_beta: β of the two-state codes
two_code_budget: budget where that β gives no code
two_code_n_mu: mutation rates, Nμ
unit_variance: whose variance is held at 1
updates: observations
window: length of the window
zeta: damping, ζ
zeta_range: range of dampings in Q
