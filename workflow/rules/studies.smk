# Studies of the user's files, and of public ones. Each is analysed, and then drawn.

from predib.studies.options import FILE_OPTIONS
from workflow.config import load_examples

PATHS = ("path", *FILE_OPTIONS)


def add_study(folder, name, entry, fetched=None):
    """Add a study's steps. `fetched` maps its files to results, if they have to be downloaded."""
    rule_name, kind = f"{folder}_{identifier(name)}", entry["kind"]
    paths = {key: entry[key] for key in PATHS if entry.get(key)}
    options = {key: value for key, value in entry.items() if key not in (*PATHS, "caption")}
    megabytes = 0 if fetched else sum(Path(path).stat().st_size for path in paths.values()) // 10**6
    folder = f"{folder}/{name}"
    result = {"result": f"{folder}/result.nc"}
    plan.add(
        Step(
            f"{rule_name}_analyse",
            script="studies.analyse",
            settings=options,
            inputs={key: fetched[path] for key, path in paths.items()} if fetched else {},
            files={} if fetched else paths,
            modules=[f"predib.studies.{kind}"],
            outputs=result | {"summary": f"{folder}/summary.csv"},
            minutes=10 + megabytes // 2,
            megabytes=2000 + 40 * megabytes,
        )
    )
    plan.add(
        Step(
            f"{rule_name}_plot",
            script="studies.plot",
            inputs=result,
            modules=[f"predib.plotting.{kind}"],
            outputs=picture(f"{folder}/figure"),
            category="Studies",
        )
    )
    return [f"{rule_name}_analyse", f"{rule_name}_plot"]


STUDIES = [step for each in settings["studies"].items() for step in add_study("studies", *each)]

examples, downloads = load_examples(), {}
for name, source in examples["files"].items():
    downloads[name] = f"downloads/{name.replace('.RData', '.csv')}"
    rule_name = f"fetch_{Path(name).stem}"
    plan.add(Step(rule_name, "studies.fetch", {"file": downloads[name]}, source | {"name": name}))
EXAMPLES = [
    step for each in examples["studies"].items() for step in add_study("examples", *each, downloads)
]
