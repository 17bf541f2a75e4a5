# The figures of the three companion sources.


rule noise_experiment:
    input:
        "results/solve/noise_experiment.nc",
        job("gene_noise.noise_experiment"),
    output:
        picture("results/figures/noise_experiment"),
    log:
        "results/logs/noise_experiment.log",
    localrule: True
    shell:
        JOB


rule noise_traces:
    input:
        "results/solve/noise_traces.nc",
        job("gene_noise.noise_traces"),
    output:
        picture("results/figures/noise_traces"),
    log:
        "results/logs/noise_traces.log",
    localrule: True
    shell:
        JOB


rule noise_titration:
    input:
        "results/solve/noise_titration.nc",
        job("gene_noise.noise_titration"),
    output:
        picture("results/figures/noise_titration"),
    log:
        "results/logs/noise_titration.log",
    localrule: True
    shell:
        JOB


rule noise_bound:
    input:
        "results/solve/noise_bound.nc",
        job("gene_noise.noise_bound"),
    output:
        picture("results/figures/noise_bound"),
    log:
        "results/logs/noise_bound.log",
    localrule: True
    shell:
        JOB


rule cell_schematic:
    input:
        job("cell_decisions.cell_schematic"),
    output:
        picture("results/figures/cell_schematic"),
    log:
        "results/logs/cell_schematic.log",
    localrule: True
    shell:
        JOB


rule cell_steady_states:
    input:
        "results/solve/cell_steady_states.nc",
        job("cell_decisions.cell_steady_states"),
    output:
        picture("results/figures/cell_steady_states"),
    log:
        "results/logs/cell_steady_states.log",
    localrule: True
    shell:
        JOB


rule cell_peaks:
    input:
        "results/solve/cell_peaks.nc",
        job("cell_decisions.cell_peaks"),
    output:
        picture("results/figures/cell_peaks"),
    log:
        "results/logs/cell_peaks.log",
    localrule: True
    shell:
        JOB


rule cell_learning:
    input:
        "results/solve/cell_learning.nc",
        "results/solve/cell_gain.nc",
        job("cell_decisions.cell_learning"),
    output:
        picture("results/figures/cell_learning"),
    log:
        "results/logs/cell_learning.log",
    localrule: True
    shell:
        JOB


rule cell_simulation:
    input:
        "results/solve/cell_simulation.nc",
        job("cell_decisions.cell_simulation"),
    output:
        picture("results/figures/cell_simulation"),
    log:
        "results/logs/cell_simulation.log",
    localrule: True
    shell:
        JOB


rule language_plane:
    input:
        "results/solve/language_plane.nc",
        job("language.language_plane"),
    output:
        picture("results/figures/language_plane"),
    log:
        "results/logs/language_plane.log",
    localrule: True
    shell:
        JOB


rule language_growth:
    input:
        "results/solve/language_growth.nc",
        job("language.language_growth"),
    output:
        picture("results/figures/language_growth"),
    log:
        "results/logs/language_growth.log",
    localrule: True
    shell:
        JOB
