# How every job runs. workflow/job.py says what a script gets, and workflow/receipts.py when it reruns.

import os
import re
import shlex

from scripts.studies.settings import Comparison
from workflow.receipts import CODE, ROOT, name_of, place_order, short_hash

# Passed in the environment, because Snakemake reruns a rule whose command has changed.
os.environ.update(PREDIB_PYTHON=sys.executable, PREDIB_ROOT=str(ROOT))
JOB = (
    'PYTHONPATH="$PREDIB_ROOT${{PYTHONPATH:+:$PYTHONPATH}}" "$PREDIB_PYTHON" -P -X utf8 '
    "-m workflow.job {input:q} -- {output:q} >{log:q} 2>&1"
)
# Used as a module, the workflow may have a prefix on all its paths.
PREFIX = Path(workflow.modifier.path_modifier.prefix or "")
PAGE_TEMPLATES = sorted([*CODE["predib"].glob("pages/*.html"), *CODE["predib"].glob("pages/*.css")])


def for_job(value, wildcards):
    """Return a value that may, like any of Snakemake's, be a function of the wildcards."""
    return value(wildcards) if callable(value) else value


def job(script, settings=None, files=()):
    """Return a job's order, as an input: its script, its settings, and any files of the user's."""

    def order(wildcards):
        own = for_job(settings, wildcards)
        recipe = {
            "script": script,
            "wildcards": dict(sorted(wildcards.items())),
            "settings": own.model_dump(mode="json") if own else {},
            "files": [*map(name_of, for_job(files, wildcards))],
        }
        name = Path(
            "results/.jobs",
            script,
            *(f"{key}={value}" for key, value in recipe["wildcards"].items()),
            f"{short_hash(recipe)}.order",
        )
        if workflow.is_main_process:
            refuse_what_cannot_be_submitted()
            place_order(PREFIX / name, recipe, accept=workflow.touch)
        return str(name)

    return order


def refuse_what_cannot_be_submitted():
    """Snakemake writes these into a cluster's job script without the quotes that they need."""
    if workflow.local_exec:
        return
    if shlex.quote(sys.executable) != sys.executable:
        sys.exit(
            f"predib: a cluster job cannot start {sys.executable!r}; install predib under a path with no spaces or quotes"
        )
    for text in workflow.config_settings.config_args or ():
        if "'" in text or "\\" in text or "\n" in text:
            sys.exit(
                f"predib: a cluster job cannot be given --config {text}; put it in a --configfile"
            )


def picture(stem):
    """Return a figure's two files. The PNG also goes into Snakemake's own report."""
    folder, name = Path(stem).parent.name, Path(stem).name
    return [report(f"{stem}.png", category=folder, labels={"figure": name}), f"{stem}.pdf"]


def doubling(amount):
    """Return a resource that doubles at each retry."""
    return lambda wildcards, attempt: for_job(amount, wildcards) * 2 ** (attempt - 1)


def drawn(folder, names):
    return expand(f"results/{folder}/{{name}}.{{ending}}", name=names, ending=["png", "pdf"])


def sweep_of(wildcards):
    return settings.sweeps[wildcards.sweep]


def parts_of(wildcards):
    sweep, folder = sweep_of(wildcards), f"results/sweeps/{wildcards.sweep}"
    shards = [f"{folder}/shard_{shard}.nc" for shard in range(sweep.shards)]
    return shards + [f"{folder}/targets.nc"] * bool(sweep.transfer_to)


def study_of(wildcards):
    study = settings.studies[wildcards.study]
    return study.of_one_file(wildcards.entry) if wildcards.get("entry") else study


def comparison_of(wildcards):
    study = study_of(wildcards)
    return Comparison.model_construct(study=study, entries=[*study.entries.values()])


def analyses_of_files(wildcards):
    folder = f"results/analyses/files/{wildcards.study}"
    return [f"{folder}/{entry}.nc" for entry in study_of(wildcards).entries]


def one_of(names):
    """Return a wildcard's constraint, which nothing meets if there are no names."""
    return "|".join(map(re.escape, sorted(names))) or "(?!)"


def files_of_study(wildcards):
    return study_of(wildcards).files_read


def downloads_of(wildcards):
    names = examples.studies[wildcards.example].files.values()
    return [f"results/downloads/{name.replace('.RData', '.csv')}" for name in names]


def megabytes_of(wildcards):
    return sum(path.stat().st_size for path in files_of_study(wildcards) if path.exists()) // 10**6
