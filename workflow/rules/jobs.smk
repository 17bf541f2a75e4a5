# One rule for each step of the plan. All run the same way: see workflow/job.py.


def as_output(step, path):
    path = f"{RESULTS}/{path}"
    if step.category and path.endswith(".png"):
        return report(path, category=step.category, labels={"figure": step.name})
    return path


def recipe_of(step):
    return lambda wildcards: json.dumps(step.recipe)


def paths_of(step):
    # Snakemake leaves a function of `output` out of its rerun check, so moving reruns nothing.
    def paths(wildcards, input, output):
        shard = int(wildcards.get("shard", 0))
        inputs = {name: input.get(name) for name in ["stamp", *step.inputs]}
        return json.dumps(
            dict(inputs=inputs, outputs=dict(output.items()), files=step.files, shard=shard)
        )

    return paths


def doubling(amount):
    return lambda wildcards, attempt: amount * 2 ** (attempt - 1)


for step in plan.steps:

    rule:
        name:
            step.name
        input:
            **{name: f"{RESULTS}/{path}" for name, path in step.inputs.items()},
            stamp=step.stamp,
        output:
            **{name: as_output(step, path) for name, path in step.outputs.items()},
        log:
            f"{RESULTS}/logs/{step.job}.log",
        wildcard_constraints:
            shard=r"\d+",
        threads: step.threads
        resources:
            mem_mb=doubling(step.megabytes),
            runtime=doubling(max(step.minutes, 5)),
        params:
            recipe=recipe_of(step),
            paths=paths_of(step),
            python=lambda wildcards, output: sys.executable,
            root=lambda wildcards, output: str(ROOT),
        shell:
            "PYTHONPATH={params.root:q}${{PYTHONPATH:+:$PYTHONPATH}} {params.python:q} -P -X utf8 "
            "-m workflow.job {params.recipe:q} {params.paths:q} >{log:q} 2>&1"


workflow.localrules(*[step.name for step in plan.steps if not step.minutes])
if workflow.is_main_process:
    # Used as a module, the workflow may have a prefix on all its paths.
    plan.update_stamps(Path(workflow.modifier.path_modifier.prefix or ""))
