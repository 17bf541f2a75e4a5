# From models to joints of past and future.


rule prepare_oscillator:
    input:
        job("oscillator.prepare", settings.oscillator),
    output:
        "results/prepare/oscillator_joints.nc",
        "results/prepare/oscillator_cloud.nc",
    log:
        "results/logs/prepare_oscillator.log",
    localrule: True
    shell:
        JOB


rule prepare_langevin:
    input:
        job("langevin.prepare", settings.langevin),
    output:
        "results/prepare/langevin_by_window.nc",
        "results/prepare/langevin_by_step.nc",
        "results/prepare/langevin_growth.nc",
    log:
        "results/logs/prepare_langevin.log",
    localrule: True
    shell:
        JOB


rule prepare_wright_fisher:
    input:
        job("wright_fisher.prepare", settings.wright_fisher),
    output:
        "results/prepare/wright_fisher_joints.nc",
        "results/prepare/wright_fisher_scans.nc",
    log:
        "results/logs/prepare_wright_fisher.log",
    threads: settings.wright_fisher.threads
    resources:
        mem_mb=doubling(settings.wright_fisher.megabytes),
        runtime=doubling(settings.wright_fisher.minutes),
    shell:
        JOB
