# The verdicts, and the page that shows everything.


rule claims:
    input:
        sorted(
            {
                f"results/{path}"
                for rule in (FIGURES | FINDINGS).values()
                for path in results_drawn_by(rule)
            }
        ),
        "results/evidence/langevin_readings.nc",
        expand("results/analyses/{study}.nc", study=JUDGED_STUDIES),
        job("verdicts", Judged(studies=JUDGED_STUDIES)),
    output:
        "results/claims.csv",
    log:
        "results/logs/claims.log",
    localrule: True
    shell:
        JOB


rule report:
    input:
        [f"results/{path}" for card in CARDS for path in (card.picture, *card.data)],
        expand(
            "results/evidence/{system}_convergence.nc",
            system=["oscillator", "langevin", "wright_fisher"],
        ),
        "results/evidence/oscillator_explorer.nc",
        "results/claims.csv",
        job("report", page, files=[ROOT / "workflow/report", *PAGE_TEMPLATES]),
    output:
        "results/report.html",
    log:
        "results/logs/report.log",
    localrule: True
    shell:
        JOB
