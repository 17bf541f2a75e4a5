# What the claims need beyond the figures, and small plots of it.


rule evidence_oscillator:
    input:
        "results/transfer/oscillator_q.nc",
        "results/prepare/oscillator_cloud.nc",
        job("oscillator.evidence", settings.oscillator),
    output:
        "results/evidence/oscillator_limits.nc",
        "results/evidence/oscillator_swing.nc",
        "results/evidence/oscillator_state.nc",
        "results/evidence/oscillator_q_budgets.nc",
        "results/evidence/oscillator_q_lags.nc",
        "results/evidence/oscillator_explorer.nc",
        "results/evidence/oscillator_convergence.nc",
    log:
        "results/logs/evidence_oscillator.log",
    localrule: True
    shell:
        JOB


rule evidence_langevin:
    input:
        "results/prepare/langevin_growth.nc",
        "results/solve/langevin_window_curves.nc",
        "results/solve/langevin_step_curves.nc",
        job("langevin.evidence", settings.langevin),
    output:
        "results/evidence/langevin_tails.nc",
        "results/evidence/langevin_doublings.nc",
        "results/evidence/langevin_readings.nc",
        "results/evidence/langevin_convergence.nc",
    log:
        "results/logs/evidence_langevin.log",
    localrule: True
    shell:
        JOB


rule evidence_wright_fisher:
    input:
        "results/prepare/wright_fisher_joints.nc",
        "results/solve/wright_fisher_curves.nc",
        "results/solve/wright_fisher_two_codes.nc",
        "results/solve/wright_fisher_tilings.nc",
        "results/solve/wright_fisher_sources.nc",
        job("wright_fisher.evidence", settings.wright_fisher),
    output:
        "results/evidence/wright_fisher_onset.nc",
        "results/evidence/wright_fisher_histogram.nc",
        "results/evidence/wright_fisher_peak.nc",
        "results/evidence/wright_fisher_convergence.nc",
    log:
        "results/logs/evidence_wright_fisher.log",
    threads: settings.wright_fisher.threads
    resources:
        mem_mb=doubling(settings.wright_fisher.megabytes),
        runtime=doubling(settings.wright_fisher.minutes),
    shell:
        JOB


rule findings_oscillator:
    input:
        "results/solve/oscillator_curve.nc",
        "results/prepare/oscillator_cloud.nc",
        "results/evidence/oscillator_state.nc",
        "results/evidence/oscillator_limits.nc",
        "results/evidence/oscillator_swing.nc",
        "results/evidence/oscillator_q_lags.nc",
        "results/evidence/oscillator_q_budgets.nc",
        job("oscillator.findings"),
    output:
        picture("results/findings/critical_beta"),
        picture("results/findings/oscillator_state"),
        picture("results/findings/slope_and_angle"),
        picture("results/findings/late_encoders"),
        picture("results/findings/q_conventions"),
    log:
        "results/logs/findings_oscillator.log",
    localrule: True
    shell:
        JOB


rule findings_langevin:
    input:
        "results/evidence/langevin_tails.nc",
        "results/evidence/langevin_doublings.nc",
        job("langevin.findings"),
    output:
        picture("results/findings/langevin_tails"),
        picture("results/findings/langevin_doublings"),
    log:
        "results/logs/findings_langevin.log",
    localrule: True
    shell:
        JOB


rule findings_wright_fisher:
    input:
        "results/evidence/wright_fisher_onset.nc",
        "results/evidence/wright_fisher_histogram.nc",
        "results/evidence/wright_fisher_peak.nc",
        job("wright_fisher.findings"),
    output:
        picture("results/findings/wright_fisher_onset"),
        picture("results/findings/sampled_histogram"),
        picture("results/findings/mutation_peak"),
    log:
        "results/logs/findings_wright_fisher.log",
    localrule: True
    shell:
        JOB


rule findings_cell_decisions:
    input:
        "results/solve/cell_equations.nc",
        "results/solve/cell_simulation.nc",
        job("cell_decisions.findings"),
    output:
        picture("results/findings/cell_equations"),
        picture("results/findings/cell_drift"),
    log:
        "results/logs/findings_cell_decisions.log",
    localrule: True
    shell:
        JOB


rule findings_compromise:
    input:
        "results/transfer/compromise_oscillators.nc",
        "results/transfer/compromise_populations.nc",
        job("compromise.findings"),
    output:
        picture("results/findings/compromise"),
    log:
        "results/logs/findings_compromise.log",
    localrule: True
    shell:
        JOB
