# Each sweep is split into shards, gathered into one file, and plotted.

from workflow.sources import imports_of, with_neighbours
from workflow.sweep_config import cells, extremes


def shard_needs(sweep, cell_count):
    """Return generous minutes and megabytes, from the size of the largest joint in the sweep."""
    grid, solve = sweep["grid"], sweep["solve"]
    largest = lambda name, default: max(extremes(grid.get(name, [default])))
    samples = largest("window", 0) / min(extremes(grid.get("step", [1])))
    hundreds = max(largest("grid", 0) or largest("size", 0), 2 * samples, 10) / 100
    targets, points = cells(sweep["transfer_to"] or {}), len(solve["beta"] or solve["i_past"])
    seconds = cell_count * points * (0.05 + 0.002 * targets + hundreds**2)
    return dict(
        minutes=5 + int(seconds / 60),
        megabytes=1000 + int(hundreds**2 * (2 + 0.2 * (points + targets))),
    )


def source_of(model):
    """Return what a model's jobs depend on."""
    if not model.endswith(".py"):
        return dict(modules=[f"predib.models.{model}"])
    own, *others = with_neighbours(Path(model))
    return dict(
        files={"model_file": model} | {f"import_{at}": str(path) for at, path in enumerate(others)},
        modules=[module for path in (own, *others) for module in imports_of(path)],
    )


def add_sweep(name, sweep):
    rule_name, folder = f"sweep_{identifier(name)}", f"sweeps/{name}"
    model, shards = sweep["model"], sweep["shards"]
    science = {key: sweep[key] for key in ("model", "grid", "solve", "transfer_to")}
    source = source_of(model)
    pattern = f"{folder}/shard_{{shard}}.nc"
    needs = shard_needs(sweep, cells(sweep["grid"]) / shards)
    plan.add(
        Step(
            f"{rule_name}_shard",
            "sweeps.shard",
            {"shard": pattern},
            science,
            shards=shards,
            **source,
            **needs,
        )
    )
    parts = {f"shard_{shard}": pattern.format(shard=shard) for shard in range(shards)}
    if sweep["transfer_to"]:
        parts["targets"] = f"{folder}/targets.nc"
        own = science | dict(grid=sweep["transfer_to"], transfer_to=None)
        needs = shard_needs(own, cells(own["grid"]))
        plan.add(
            Step(
                f"{rule_name}_targets",
                "sweeps.shard",
                {"targets": parts["targets"]},
                own,
                **source,
                **needs,
            )
        )
    whole = {"sweep": f"{folder}.nc"}
    plan.add(Step(f"{rule_name}_gather", "sweeps.gather", whole, science, parts))
    plan.add(
        Step(f"{rule_name}_plot", "sweeps.plot", picture(folder), inputs=whole, category="Sweeps")
    )
    return [f"{rule_name}_gather", f"{rule_name}_plot"]


SWEEPS = [step for name, sweep in settings["sweeps"].items() for step in add_sweep(name, sweep)]
