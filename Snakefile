# predib. Run `snakemake` for everything, or name a target below or one figure, such as fig06.

import sys
from pathlib import Path

sys.path.insert(0, str(workflow.current_basedir))

from workflow.config import load

settings = load(config, workflow.config_settings.configfiles)


include: "workflow/rules/common.smk"
include: "workflow/rules/prepare.smk"
include: "workflow/rules/solve.smk"
include: "workflow/rules/transfer.smk"
include: "workflow/rules/figures.smk"
include: "workflow/rules/companions.smk"
include: "workflow/rules/evidence.smk"
include: "workflow/rules/sweeps.smk"
include: "workflow/rules/studies.smk"
include: "workflow/rules/cards.smk"
include: "workflow/rules/report.smk"


rule all:
    default_target: True
    input:
        drawn("figures", FIGURES),
        drawn("findings", FINDINGS),
        SWEEPS,
        STUDIES,
        "results/claims.csv",
        "results/report.html",


rule paper:
    input:
        drawn("figures", PAPER),


rule oscillator:
    input:
        drawn("figures", ["fig02", "fig03", "fig04", "fig05", "fig06", "figS1"]),


rule langevin:
    input:
        drawn("figures", ["fig07", "figS2"]),


rule wright_fisher:
    input:
        drawn("figures", ["fig08", "fig09", "fig10", "fig11", "figS3", "figS4"]),


rule companions:
    input:
        drawn("figures", COMPANIONS),


rule findings:
    input:
        drawn("findings", FINDINGS),


rule sweeps:
    input:
        SWEEPS,


rule studies:
    input:
        STUDIES,


rule examples:
    input:
        EXAMPLES,
