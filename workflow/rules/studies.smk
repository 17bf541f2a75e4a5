# Studies of the user's files, and of public ones. Each is analysed, and then written as a folder.

from workflow.config import load_examples

examples = load_examples()
# Buri's matrix is turned from R's format into a table.
DOWNLOADS = {
    name.replace(".RData", ".csv"): each.but(name=name) for name, each in examples.files.items()
}

EXPERIMENTS = {name for name, study in settings.studies.items() if study.entries}


rule analyse_study:
    input:
        job("studies.analyse", study_of, files_of_study),
    output:
        "results/analyses/studies/{study}.nc",
    log:
        "results/logs/analyse_study/{study}.log",
    wildcard_constraints:
        study=one_of(settings.studies.keys() - EXPERIMENTS),
    resources:
        mem_mb=doubling(lambda wildcards: 2000 + 40 * megabytes_of(wildcards)),
        runtime=doubling(lambda wildcards: 10 + megabytes_of(wildcards) // 2),
    shell:
        JOB


# Each file of an experiment is a job of its own, so adding an animal computes one animal.
rule analyse_file:
    input:
        job("studies.replicates", study_of, files_of_study),
    output:
        "results/analyses/files/{study}/{entry}.nc",
    log:
        "results/logs/analyse_file/{study}/{entry}.log",
    resources:
        mem_mb=doubling(lambda wildcards: 2000 + 40 * megabytes_of(wildcards)),
        runtime=doubling(lambda wildcards: 10 + megabytes_of(wildcards) // 2),
    shell:
        JOB


rule compare_conditions:
    input:
        analyses_of_files,
        job("studies.compare", comparison_of),
    output:
        "results/analyses/studies/{study}.nc",
    log:
        "results/logs/compare_conditions/{study}.log",
    wildcard_constraints:
        study=one_of(EXPERIMENTS),
    resources:
        mem_mb=doubling(2000),
        runtime=doubling(10),
    shell:
        JOB


rule download:
    input:
        job("studies.fetch", lambda wildcards: DOWNLOADS[wildcards.file]),
    output:
        "results/downloads/{file}",
    log:
        "results/logs/download/{file}.log",
    wildcard_constraints:
        file=one_of(DOWNLOADS),
    localrule: True
    shell:
        JOB


rule simulate_retina:
    input:
        job("studies.retina"),
    output:
        "results/downloads/simulated/retina_spikes.csv",
        "results/downloads/simulated/retina_stimulus.csv",
    log:
        "results/logs/simulate_retina.log",
    localrule: True
    shell:
        JOB


rule analyse_example:
    input:
        downloads_of,
        job("studies.example", lambda wildcards: examples.studies[wildcards.example]),
    output:
        "results/analyses/examples/{example}.nc",
    log:
        "results/logs/analyse_example/{example}.log",
    resources:
        mem_mb=doubling(2000),
        runtime=doubling(10),
    shell:
        JOB


# `update` keeps Snakemake from deleting what the folder holds, which may be another study's.
rule write_study:
    input:
        "results/analyses/{folder}/{study}.nc",
        job("studies.publish", files=PAGE_TEMPLATES),
    output:
        update("results/{folder}/{study}/result.nc"),
        update("results/{folder}/{study}/summary.csv"),
        update(
            report(
                "results/{folder}/{study}/figure.png",
                category="{folder}",
                labels={"figure": "{study}"},
            )
        ),
        update("results/{folder}/{study}/figure.pdf"),
        update("results/{folder}/{study}/study.html"),
    log:
        "results/logs/write_study/{folder}/{study}.log",
    wildcard_constraints:
        folder="studies|examples",
    localrule: True
    shell:
        JOB


STUDIES = expand(rules.write_study.output, folder="studies", study=settings.studies)
EXAMPLES = expand(rules.write_study.output, folder="examples", study=examples.studies)
