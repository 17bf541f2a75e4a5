# From joints to optimal codes, and the results of the companion systems.


rule solve_oscillator:
    input:
        "results/prepare/oscillator_joints.nc",
        job("oscillator.solve", settings.oscillator),
    output:
        "results/solve/oscillator_curve.nc",
        "results/solve/oscillator_budgets.nc",
        "results/solve/oscillator_regimes.nc",
        "results/solve/oscillator_rotated.nc",
        "results/solve/oscillator_kalman.nc",
    log:
        "results/logs/solve_oscillator.log",
    localrule: True
    shell:
        JOB


rule solve_langevin:
    input:
        "results/prepare/langevin_by_window.nc",
        "results/prepare/langevin_by_step.nc",
        job("langevin.solve", settings.langevin),
    output:
        "results/solve/langevin_window_curves.nc",
        "results/solve/langevin_step_curves.nc",
    log:
        "results/logs/solve_langevin.log",
    localrule: True
    shell:
        JOB


rule solve_wright_fisher:
    input:
        "results/prepare/wright_fisher_joints.nc",
        job("wright_fisher.solve", settings.wright_fisher),
    output:
        "results/solve/wright_fisher_curves.nc",
        "results/solve/wright_fisher_two_codes.nc",
        "results/solve/wright_fisher_tilings.nc",
        "results/solve/wright_fisher_sources.nc",
        "results/solve/wright_fisher_copies.nc",
        "results/solve/wright_fisher_precision.nc",
    log:
        "results/logs/solve_wright_fisher.log",
    threads: settings.wright_fisher.threads
    resources:
        mem_mb=doubling(settings.wright_fisher.megabytes),
        runtime=doubling(settings.wright_fisher.minutes),
    shell:
        JOB


rule solve_gene_noise:
    input:
        job("gene_noise.solve", settings.gene_noise),
    output:
        "results/solve/noise_experiment.nc",
        "results/solve/noise_traces.nc",
        "results/solve/noise_titration.nc",
        "results/solve/noise_bound.nc",
    log:
        "results/logs/solve_gene_noise.log",
    localrule: True
    shell:
        JOB


rule solve_cell_decisions:
    input:
        job("cell_decisions.solve", settings.cell_decisions),
    output:
        "results/solve/cell_steady_states.nc",
        "results/solve/cell_peaks.nc",
        "results/solve/cell_learning.nc",
        "results/solve/cell_simulation.nc",
        "results/solve/cell_equations.nc",
        "results/solve/cell_gain.nc",
    log:
        "results/logs/solve_cell_decisions.log",
    localrule: True
    shell:
        JOB


rule solve_language:
    input:
        job("language.solve", settings.language),
    output:
        "results/solve/language_plane.nc",
        "results/solve/language_growth.nc",
    log:
        "results/logs/solve_language.log",
    localrule: True
    shell:
        JOB
