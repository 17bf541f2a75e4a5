# What the report and the gallery say about each figure.
# `given` holds config keys with the value that the paper states; `ours` lists keys that we chose.

fig01:
  title: The predictive bottleneck
  caption: >-
    A code is drawn from the past alone. The best one holds few bits about the past and many about
    the future, and β sets the rate of exchange between them.
fig02:
  title: The driven, damped oscillator
  caption: >-
    (a) A mass on a spring, slowed and kicked by the medium. (b) A tight cloud of states (left)
    spreads and turns over one lag (right). (c) Even with the past known exactly, the kicks leave
    the future uncertain. Ellipses are one sigma, in units of the prior's standard deviations.
  given: { oscillator.lag: 1, oscillator.samples: 5000 }
  ours: [oscillator.zeta]
fig03:
  title: Optimal codes and the curve
  caption: >-
    (a) What two optimal codes leave unknown about the past (yellow) and the future (purple).
    (b) The most that any code can predict for its memory. A diamond marks any change to two dimensions.
  given: { oscillator.lag: 1 }
  ours: [oscillator.zeta, oscillator.budgets]
fig04:
  title: Codes across damping and lag
  caption: >-
    Optimal codes at one budget, with damping by row and lag by column. Where the purple ellipse
    fills the blue circle, nothing is left to predict.
  given: { oscillator.regime_budget: 5 }
  ours: [oscillator.regime_zetas, oscillator.regime_lags]
fig05:
  title: The same bits, spent badly
  caption: >-
    (a) The optimal code and (b) the same code turned in the plane of position and velocity. Both
    hold as much about the past.
  given: { oscillator.zeta: 0.5, oscillator.lag: 1 }
  ours: [oscillator.rotated_budget, oscillator.rotation]
fig06:
  title: Transfer between oscillators
  caption: >-
    (a) An encoder made for one oscillator is applied to another, where it also spends a different
    number of bits. (b) Slices through (c), the map of what it predicts elsewhere. (d) Q is the
    integral of each encoder's map, over that of the best codes at the same budget.
  given:
    oscillator.transfer.zeta: 1
    oscillator.transfer.lag: 1
    oscillator.transfer.zeta_range: [0.3333333333333333, 3]
    oscillator.transfer.lag_range: [0.1, 10]
  ours: [oscillator.transfer.budget, oscillator.transfer.unit_variance]
fig07:
  title: Motion with long memory
  caption: >-
    (a) Past and future are windows of the motion. (b) Curves for several windows. (c) All that
    the past holds about the future, against the window. With velocity windows it saturates.
  ours: [langevin.observe, langevin.alpha, langevin.gamma, langevin.omega, langevin.lag, langevin.step]
fig08:
  title: Wright-Fisher evolution
  caption: >-
    (a) One generation. (b) A code with m states. (c) Curves for several m, with the first
    branches enlarged. Below, the past and the future frequency given each of two codes, by
    mutation rate. Where the paper's β gives next to no code, β is raised until the code meets a budget.
  given:
    <<: &population { wright_fisher.size: 100, wright_fisher.n_s: 0.001, wright_fisher.lag: 1 }
    wright_fisher.two_code_n_mu: [0.2, 2, 40]
    wright_fisher.two_code_beta: 4
  ours: [wright_fisher.kernel, wright_fisher.two_code_budget]
fig09:
  title: Transfer between mutation rates
  caption: >-
    A two-state code made for one mutation rate (solid) beside the code made for the rate
    where it is used (dashed), (a) from high to low and (b) from low to high.
  given: { <<: *population, wright_fisher.transfer_n_mu: [0.2, 20] }
  ours: [wright_fisher.kernel, wright_fisher.transfer_budget]
fig10:
  title: What there is to predict in evolution
  caption: The information between past and future frequency against (a) mutation, (b) lag and (c) selection.
  given: { <<: *population, wright_fisher.n_mu: 0.2 }
  ours: [wright_fisher.kernel]
fig11:
  title: Tilings of frequency
  caption: >-
    (a, b) The most predictive codes with few states. With many states allowed, (c) at a low β
    they pile up on two curves, and (d) at a high β they tile the frequencies finely.
  given:
    <<: *population
    wright_fisher.few_clusters: [2, 3]
    wright_fisher.many_clusters: 200
    wright_fisher.low_beta: 1.01
    wright_fisher.high_beta: 20
  ours: [wright_fisher.kernel]
figS1:
  title: The Kalman filter
  caption: >-
    The steady-state estimate of a filter that sees noisy positions, taken as a code. The set-up
    is ours.
  ours: [oscillator.zeta, oscillator.lag]
figS2:
  title: Sampling the window
  caption: Curves for one window sampled at finer and finer steps.
  given: { langevin.sampling.lag: 10, langevin.sampling.window: 20 }
  ours: [langevin.observe, langevin.alpha, langevin.sampling.steps]
figS3:
  title: Spare states at low β
  caption: >-
    The code when (a) few and (b) many states are allowed. The many are iterated from a random
    start, and each is drawn; the inset shows their means.
  given: { <<: *population, wright_fisher.many_clusters: 200, wright_fisher.low_beta: 1.01 }
  ours: [wright_fisher.kernel]
figS4:
  title: Precision across frequency
  caption: >-
    (a) The mean and (b) the variance of the past frequency given each code, at infinite β. The
    diffusion is solved on a grid with more states than codes, so that a code has a width. That
    width is a whole number of states, so the variance rises in steps.
  given: { <<: *population, wright_fisher.many_clusters: 200 }
  ours: [wright_fisher.kernel, wright_fisher.fine_grid]
critical_beta:
  title: Where the code gains a dimension
  caption: >-
    The printed formula, with the smaller eigenvalue, gives the β at which the first dimension
    enters. The second enters at the same formula with the larger.
oscillator_state:
  title: Position and velocity are the whole state
  caption: (a) A code of position alone falls short of the bound. (b) Older states add nothing.
slope_and_angle:
  title: The oscillator's limits
  caption: >-
    The curve's first slope at (a) short and (b) long lags. The code's angle, in unscaled position
    and velocity, under (c) strong and (d) light damping, where the peaks narrow as ζ falls.
    Dashed lines are the limits as our copy of the text states them.
late_encoders:
  title: Late encoders tie with early ones
  caption: >-
    Q at the lightest damping. A one-bit encoder is a direction in the plane, and the best direction
    is reached at an early lag as well as at late ones.
compromise:
  title: "Extension: the best compromise"
  caption: >-
    The one code that predicts most over a whole family, at a mean budget. Points are the most
    transferable of the members' own codes, softened or sharpened to the same mean budget.
    (a, b) Fig 6's oscillators. (c) Populations from the atlas, at one size.
q_conventions:
  title: "Extension: Q depends on the units"
  caption: >-
    Holding an encoder fixed while damping changes needs a convention: the variance of velocity
    stays 1, or that of position. A dot marks the highest Q. Under the first, an
    encoder spends more bits than its budget on wider oscillators, which lifts Q past 1.
langevin_tails:
  title: Tails of the correlations
  caption: The exact correlations, beside power laws with the exponents in our copy of the text.
langevin_doublings:
  title: "Extension: growth when position is observed"
  caption: >-
    What each doubling of the window adds. With velocity alone the gains die away, as the paper says.
    With position they level off at the dotted lines: the information grows as a logarithm.
wright_fisher_onset:
  title: Where a code appears under strong mutation
  caption: The bits that the best two-state code holds against β, under both kernels.
sampled_histogram:
  title: A possible cause in figure 9
  caption: >-
    An encoder learnt from a sampled histogram knows nothing of the states that were never seen.
    Here it is left at 50/50 on states rarer than a threshold. This is a possible cause of the
    paper's result; we cannot tell whether it is the actual one.
mutation_peak:
  title: "Extension: the peak at weak mutation"
  caption: >-
    With very weak mutation the population is nearly always fixed on one allele or the other. Unless
    selection favours one, the past then holds about one bit.
  ours: [wright_fisher.n_s, wright_fisher.lag]

cell_equations:
  title: The steps to the cell's steady state
  caption: >-
    (a) How far the two sides of each equation differ. (b) Equation 23 leaves part of equation 21
    over, unless its last gradient is taken along the state and not along the environment.
cell_drift:
  title: The drift's last term
  caption: Equation 25 ends in a quadratic term. A constant one would give the steady state of equation 11.
noise_experiment:
  title: A two-reporter experiment, simulated
  caption: >-
    Simulated cells at two levels of repression, analysed as real ones are: (a) the two reporters,
    (b) the estimates, (c) their bootstrap and (d) the hierarchical model's posterior. One
    experiment in twenty leaves the exact value outside a 95% region. The examples draw
    the same from the published cells.
  ours: [gene_noise.repressor, gene_noise.production, gene_noise.cells]
noise_traces:
  title: Two kinds of noise
  caption: >-
    One simulated cell. (a) With many molecules, both reporters follow the repressor together.
    (b) With few molecules and no repressor, each wanders alone.
  ours: [gene_noise.memory]
noise_titration:
  title: Noise against expression, simulated
  caption: >-
    The repressor's mean is titrated. This is our model and not the chapter's data, which we could
    not find; a two-reporter study with five or more groups draws the same from a file.
  ours: [gene_noise.production, gene_noise.threshold, gene_noise.hill, gene_noise.memory]
noise_bound:
  title: A reporter as a predictive code
  caption: >-
    What one reporter's count says about its repressor, now and later, as its production and so
    its intrinsic noise vary. The link between the two sources is ours.
  ours: [gene_noise.repressor, gene_noise.lag]
cell_schematic:
  title: Cell decisions
  caption: Learning from a fast environment, and drifting under a force set by its entropy, end in one steady state.
cell_steady_states:
  title: Steady states of a sensing cell
  caption: >-
    The source's figure 2. With the sensor on, its equations 29 and 30 differ in the sign of β, so
    both are drawn. Panel d is cut off at the height of panel a.
  given: &sensor { cell_decisions.bias: 2, cell_decisions.mean: 2, cell_decisions.gain: 1, cell_decisions.beta_prime: 0 }
  ours: [cell_decisions.betas, cell_decisions.low, cell_decisions.high]
cell_peaks:
  title: One fate or two
  caption: The shape of the steady state. A turning point needs enough gain for the spread to fall through 1 within the range.
  given: *sensor
  ours: [cell_decisions.low, cell_decisions.high]
cell_learning:
  title: Uncertainty falls as a cell learns
  caption: >-
    (a) Each observation turns a cell's posterior into its next prior. (b) With a fixed sensor, the
    variance falls because the belief narrows. (c) The source has the gain fall instead, which it
    does only if it is made to follow the covariance.
  given: *sensor
  ours: [cell_decisions.updates]
cell_simulation:
  title: Simulation against theory
  caption: >-
    (a) Cells start at the mean and relax, at the largest β. (b) The fast environment around them
    has the spread that the sensor prescribes.
  given: *sensor
  ours: [cell_decisions.cells]
language_plane:
  title: Compressible and incompressible signals
  caption: >-
    Bialek's normalised plane. Where states fall into a few classes, a little memory predicts
    nearly everything; where each state is its own, the curve stays near the diagonal.
  ours: [language.states, language.classes]
language_growth:
  title: Three classes of growth
  caption: Exact block information for three processes. Each class is named from the values alone.
  ours: [language.stay, language.exponent]
