# Codes applied to dynamics that they were not made for.

from scripts.compromise.settings import Families


rule transfer_oscillator:
    input:
        job("oscillator.transfer", settings.oscillator.transfer),
    output:
        "results/transfer/oscillator_example.nc",
        "results/transfer/oscillator_map.nc",
        "results/transfer/oscillator_q.nc",
    log:
        "results/logs/transfer_oscillator.log",
    resources:
        mem_mb=doubling(1000),
        runtime=doubling(5 + settings.oscillator.transfer.points**2 // 20_000),
    shell:
        JOB


rule transfer_wright_fisher:
    input:
        "results/prepare/wright_fisher_joints.nc",
        "results/solve/wright_fisher_sources.nc",
        job("wright_fisher.transfer", settings.wright_fisher),
    output:
        "results/transfer/wright_fisher_transfer.nc",
    log:
        "results/logs/transfer_wright_fisher.log",
    localrule: True
    shell:
        JOB


rule compromise:
    input:
        job(
            "compromise.solve",
            Families(own=settings.compromise, transfer=settings.oscillator.transfer),
        ),
    output:
        "results/transfer/compromise_oscillators.nc",
        "results/transfer/compromise_populations.nc",
    log:
        "results/logs/compromise.log",
    resources:
        mem_mb=doubling(1000),
        runtime=doubling(10),
    shell:
        JOB
