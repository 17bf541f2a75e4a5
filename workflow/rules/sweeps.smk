# Each sweep is split into shards, gathered into one file, and plotted.

import re

# A rule for each sweep, such as sweep_atlas_shard, so that --set-resources can name one.
for name, sweep in settings.sweeps.items():

    rule:
        name:
            "sweep_%s_shard"
            % re.sub(r"\W", lambda sign: f"_{ord(sign[0]):x}_", name, flags=re.ASCII)
        input:
            job("sweeps.shard", sweep, sweep.files),
        output:
            "results/sweeps/{sweep}/shard_{shard}.nc",
        log:
            "results/logs/sweep_shard/{sweep}/{shard}.log",
        wildcard_constraints:
            sweep=re.escape(name),
            shard=r"\d+",
        resources:
            mem_mb=doubling(sweep.megabytes),
            runtime=doubling(sweep.minutes),
        shell:
            JOB


rule sweep_targets:
    input:
        job(
            "sweeps.shard",
            lambda wildcards: sweep_of(wildcards).targets,
            lambda wildcards: sweep_of(wildcards).files,
        ),
    output:
        "results/sweeps/{sweep}/targets.nc",
    log:
        "results/logs/sweep_targets/{sweep}.log",
    resources:
        mem_mb=doubling(lambda wildcards: sweep_of(wildcards).targets.megabytes),
        runtime=doubling(lambda wildcards: sweep_of(wildcards).targets.minutes),
    shell:
        JOB


rule sweep_gather:
    input:
        parts_of,
        job("sweeps.gather", sweep_of),
    output:
        "results/sweeps/{sweep,[^/]+}.nc",
    log:
        "results/logs/sweep_gather/{sweep}.log",
    localrule: True
    shell:
        JOB


rule sweep_plot:
    input:
        "results/sweeps/{sweep}.nc",
        job("sweeps.plot"),
    output:
        picture("results/sweeps/{sweep}"),
    log:
        "results/logs/sweep_plot/{sweep}.log",
    localrule: True
    shell:
        JOB


SWEEPS = expand(
    "results/sweeps/{sweep}.{ending}", sweep=settings.sweeps, ending=["nc", "png", "pdf"]
)
