# predib. Run `snakemake` for everything, or name a target below or one figure, such as fig06.

import json
import sys
from pathlib import Path

sys.path.insert(0, str(workflow.current_basedir))

from workflow.config import load
from workflow.plan import RESULTS, Plan, Step, identifier, netcdf, picture
from workflow.sources import ROOT

settings = load(config, workflow.config_settings.configfiles)
plan = Plan()


include: "workflow/rules/prepare.smk"
include: "workflow/rules/solve.smk"
include: "workflow/rules/transfer.smk"
include: "workflow/rules/plot.smk"
include: "workflow/rules/companions.smk"
include: "workflow/rules/sweeps.smk"
include: "workflow/rules/studies.smk"
include: "workflow/rules/claims.smk"
include: "workflow/rules/report.smk"
include: "workflow/rules/jobs.smk"


TARGETS = {
    "paper": PAPER_FIGURES,
    "oscillator": ["fig02", "fig03", "fig04", "fig05", "fig06", "figS1"],
    "langevin": ["fig07", "figS2"],
    "wright_fisher": ["fig08", "fig09", "fig10", "fig11", "figS3", "figS4"],
    "companions": COMPANION_FIGURES,
    "findings": [f"findings_{system}" for system in PLOTS],
    "sweeps": SWEEPS,
    "studies": STUDIES,
    "examples": EXAMPLES,
}


rule all:
    default_target: True
    input:
        plan.made_by(*FIGURES, *SWEEPS, *STUDIES, "claims", "report"),


for target, steps in TARGETS.items():

    rule:
        name:
            target
        input:
            plan.made_by(*steps),
