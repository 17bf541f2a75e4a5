"""Rewrite docs/gallery.md, its images and the table in docs/findings.md from results/."""

from pathlib import Path

import pandas as pd
import yaml
from PIL import Image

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
    claims = pd.read_csv(RESULTS / "claims.csv")
    yield pd.crosstab(claims.source, claims.verdict).to_markdown()
    yield "\n## What did not hold in full\n"
    rows = claims[claims.verdict != "holds"]
    rows = rows.assign(figure=[f"[plot](gallery.md#{name.lower()})" for name in rows.figure])
    yield "| Verdict | Statement | Measured | |\n|---|---|---|---|"
    for row in rows.itertuples():
        yield f"| {row.verdict} | {row.claim} | {row.measured} | {row.figure} |"


for page, parts in ("gallery.md", gallery()), ("findings.md", findings()):
    head = (DOCS / page).read_text().partition(MARK)[0]
    (DOCS / page).write_text(head + MARK + "\n" + "\n".join(parts) + "\n")
