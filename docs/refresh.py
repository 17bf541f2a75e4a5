"""Rewrite the gallery and the findings from results/, and the reference from the docstrings."""

import inspect
from pathlib import Path

import pandas as pd
import yaml
from PIL import Image

import predib

DOCS, RESULTS = Path("docs"), Path("results")
SCALE, COLOURS = 0.55, 256
MARK = "<!-- docs/refresh.py writes everything below. -->\n"


def shrink(source, name):
    image = Image.open(source).convert("RGB")
    small = image.resize([round(SCALE * side) for side in image.size], Image.Resampling.LANCZOS)
    (DOCS / "images").mkdir(exist_ok=True)
    small.quantize(COLOURS, Image.Quantize.MEDIANCUT).save(
        DOCS / f"images/{name}.png", optimize=True
    )


def gallery():
    for name, text in yaml.safe_load(Path("workflow/report/figures.yaml").read_bytes()).items():
        shrink(next(RESULTS.glob(f"fi*/{name}.png")), name)
        yield f"## {name}\n\n![{text['title']}](images/{name}.png)\n"
        yield f"**{text['title']}.** {text['caption']}\n"


def findings():
    claims = pd.read_csv(RESULTS / "claims.csv", keep_default_na=False)
    counted = claims[claims.counted]
    yield "## Verdicts\n"
    yield pd.crosstab(counted.source, counted.verdict).to_markdown()
    rest = claims[claims.basis.isin(["theorem", "simulation"])]
    yield (
        "\nThis counts exact computations, and data with `report: {examples: true}`. Left out are "
        f"{len(rest)} statements that a source could not have failed, because they are theorems or "
        f"rest on a model of ours; {(rest.verdict == 'holds').sum()} of them hold."
    )
    yield "\n## What did not hold in full\n"
    yield "| Verdict | Statement | Measured | Other readings |\n|---|---|---|---|"
    for row in claims[claims.verdict.isin(["differs", "partly", "depends"])].itertuples():
        place = f"[{row.source.split()[0]}: {row.place}](gallery.md#{row.figure.lower()})"
        yield f"| {row.verdict} | {row.claim} {place} | {row.measured} | {row.other_verdicts} |"
    yield "\n## Not judged\n\n| Statement | Why |\n|---|---|"
    for row in claims[claims.verdict == "not_judged"].itertuples():
        yield f"| {row.claim} ({row.source.split()[0]}: {row.place}) | {row.measured} |"


def reference():
    groups = {
        "Joints": ["joint"],
        "Models": ["models"],
        "Solvers": ["solvers", "transfer", "sweeps"],
        "Readers": ["formats"],
        "Recordings": ["recordings"],
        "Studies and results": ["studies", "netcdf"],
        "Errors": ["errors"],
    }
    for title, packages in groups.items():
        yield f"\n### {title}\n\n| Name | Summary |\n|---|---|"
        for name in predib.__all__:
            public = getattr(predib, name)
            if public.__module__.split(".")[1] in packages:
                source = "".join(inspect.getsourcefile(public).rpartition("predib/")[1:])
                summary = public.__doc__.partition("\n")[0]
                yield f"| [`{name}`](../src/{source}) | {summary} |"


if __name__ == "__main__":
    pages = {"library.md": reference, "gallery.md": gallery, "findings.md": findings}
    for page, parts in pages.items():
        head = (DOCS / page).read_text().partition(MARK)[0]
        (DOCS / page).write_text(head + MARK + "\n" + "\n".join(parts()) + "\n")
