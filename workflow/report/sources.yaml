# The works that are checked, under their names in claims.csv.
sources:
  Sachdeva et al. 2021:
    authors: Sachdeva, Mora, Walczak and Palmer (2021)
    title: Optimal prediction with resource constraints using the information bottleneck
    link: https://doi.org/10.1371/journal.pcbi.1008743
  Elowitz and Bois:
    authors: Elowitz and Bois
    title: "The noisy, noisy nature of gene expression: how stochastic fluctuations create variation"
    link: https://biocircuits.github.io
  Barua and Hatzikirou:
    authors: Barua and Hatzikirou (2023)
    title: Cell decision-making through the lens of Bayesian learning
    link: https://doi.org/10.48550/arXiv.2301.06941
  Bialek:
    authors: Bialek (2002)
    title: Thinking about the brain
    link: https://doi.org/10.48550/arXiv.physics/0205030

# The paper's main findings, each with the claims that test it. The outcomes are computed.
findings:
  - text: The best memory of motion blends position and velocity
    figure: fig03
    claims:
      - one_bit_holds_position
      - velocity_needs_a_large_budget
      - ignoring_velocity_is_suboptimal
      - one_dimension_is_a_blend
      - rotation_loses_prediction
  - text: The best blend depends on damping and on how far ahead one looks
    figure: fig04
    claims:
      - shorter_lags_need_more_memory
      - overdamped_codes_hold_position
      - underdamped_codes_become_a_mixture
      - critical_codes_lean_to_position
  - text: Some memories serve many kinds of motion
    figure: fig06
    claims:
      - transfer_can_pass_the_home_value
      - underdamped_encoders_transfer_best
      - late_encoders_transfer_best
      - the_best_compromise_blends_position_and_velocity
  - text: History helps, with diminishing returns
    figure: fig07
    claims:
      - history_is_needed
      - history_has_diminishing_returns
      - information_saturates_with_the_window
  - text: The best memory of an allele's frequency cuts it into tiles
    figure: fig11
    claims:
      - two_codes_barely_overlap
      - three_tiles_are_finer_than_two
      - many_codes_stay_local
      - precision_follows_the_prior
  - text: A memory made for low mutation serves at high mutation, but not the reverse
    figure: fig09
    claims: [low_mutation_codes_work_at_high, high_mutation_codes_fail_at_low]
