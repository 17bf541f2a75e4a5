# The paper's figures. Each draws results, and computes no science.


rule fig01:
    input:
        job("fig01"),
    output:
        picture("results/figures/fig01"),
    log:
        "results/logs/fig01.log",
    localrule: True
    shell:
        JOB


rule fig02:
    input:
        "results/prepare/oscillator_cloud.nc",
        job("oscillator.fig02"),
    output:
        picture("results/figures/fig02"),
    log:
        "results/logs/fig02.log",
    localrule: True
    shell:
        JOB


rule fig03:
    input:
        "results/solve/oscillator_budgets.nc",
        "results/solve/oscillator_curve.nc",
        job("oscillator.fig03"),
    output:
        picture("results/figures/fig03"),
    log:
        "results/logs/fig03.log",
    localrule: True
    shell:
        JOB


rule fig04:
    input:
        "results/solve/oscillator_regimes.nc",
        job("oscillator.fig04"),
    output:
        picture("results/figures/fig04"),
    log:
        "results/logs/fig04.log",
    localrule: True
    shell:
        JOB


rule fig05:
    input:
        "results/solve/oscillator_rotated.nc",
        job("oscillator.fig05"),
    output:
        picture("results/figures/fig05"),
    log:
        "results/logs/fig05.log",
    localrule: True
    shell:
        JOB


rule fig06:
    input:
        "results/transfer/oscillator_example.nc",
        "results/transfer/oscillator_map.nc",
        "results/transfer/oscillator_q.nc",
        job("oscillator.fig06"),
    output:
        picture("results/figures/fig06"),
    log:
        "results/logs/fig06.log",
    localrule: True
    shell:
        JOB


rule fig07:
    input:
        "results/solve/langevin_window_curves.nc",
        "results/prepare/langevin_growth.nc",
        job("langevin.fig07"),
    output:
        picture("results/figures/fig07"),
    log:
        "results/logs/fig07.log",
    localrule: True
    shell:
        JOB


rule fig08:
    input:
        "results/solve/wright_fisher_curves.nc",
        "results/solve/wright_fisher_two_codes.nc",
        job("wright_fisher.fig08"),
    output:
        picture("results/figures/fig08"),
    log:
        "results/logs/fig08.log",
    localrule: True
    shell:
        JOB


rule fig09:
    input:
        "results/transfer/wright_fisher_transfer.nc",
        job("wright_fisher.fig09"),
    output:
        picture("results/figures/fig09"),
    log:
        "results/logs/fig09.log",
    localrule: True
    shell:
        JOB


rule fig10:
    input:
        "results/prepare/wright_fisher_scans.nc",
        job("wright_fisher.fig10"),
    output:
        picture("results/figures/fig10"),
    log:
        "results/logs/fig10.log",
    localrule: True
    shell:
        JOB


rule fig11:
    input:
        "results/solve/wright_fisher_tilings.nc",
        "results/solve/wright_fisher_copies.nc",
        job("wright_fisher.fig11"),
    output:
        picture("results/figures/fig11"),
    log:
        "results/logs/fig11.log",
    localrule: True
    shell:
        JOB


rule figS1:
    input:
        "results/solve/oscillator_curve.nc",
        "results/solve/oscillator_kalman.nc",
        job("oscillator.figS1"),
    output:
        picture("results/figures/figS1"),
    log:
        "results/logs/figS1.log",
    localrule: True
    shell:
        JOB


rule figS2:
    input:
        "results/solve/langevin_step_curves.nc",
        job("langevin.figS2"),
    output:
        picture("results/figures/figS2"),
    log:
        "results/logs/figS2.log",
    localrule: True
    shell:
        JOB


rule figS3:
    input:
        "results/solve/wright_fisher_tilings.nc",
        "results/solve/wright_fisher_copies.nc",
        job("wright_fisher.figS3"),
    output:
        picture("results/figures/figS3"),
    log:
        "results/logs/figS3.log",
    localrule: True
    shell:
        JOB


rule figS4:
    input:
        "results/solve/wright_fisher_precision.nc",
        job("wright_fisher.figS4"),
    output:
        picture("results/figures/figS4"),
    log:
        "results/logs/figS4.log",
    localrule: True
    shell:
        JOB
