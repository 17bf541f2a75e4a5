# The sources' statements, judged from the results and from evidence that no figure needs.

plan.add(
    Step(
        "evidence_oscillator",
        script="evidence.oscillator",
        settings=settings["oscillator"],
        inputs=plan.named("oscillator_q", "oscillator_cloud"),
        outputs=netcdf(
            "evidence",
            "oscillator_limits",
            "oscillator_swing",
            "oscillator_q_budgets",
            "oscillator_explorer",
            "oscillator_convergence",
        ),
    )
)
plan.add(
    Step(
        "evidence_langevin",
        script="evidence.langevin",
        settings=settings["langevin"],
        inputs=plan.named("langevin_growth", "langevin_window_curves", "langevin_step_curves"),
        outputs=netcdf("evidence", "langevin_tails", "langevin_doublings", "langevin_convergence"),
    )
)
plan.add(
    Step(
        "evidence_wright_fisher",
        script="evidence.wright_fisher",
        settings=settings["wright_fisher"],
        inputs=plan.named("wright_fisher_joints") | plan.outputs_of("solve_wright_fisher"),
        outputs=netcdf(
            "evidence",
            "wright_fisher_onset",
            "wright_fisher_histogram",
            "wright_fisher_convergence",
        ),
        **WRIGHT_FISHER_NEEDS,
    )
)

# Each small plot of a finding, and the results that it draws. One job draws them all.
FINDINGS = {
    "slope_and_angle": ["oscillator_limits", "oscillator_swing"],
    "q_conventions": ["oscillator_q_budgets"],
    "langevin_tails": ["langevin_tails"],
    "langevin_doublings": ["langevin_doublings"],
    "wright_fisher_onset": ["wright_fisher_onset"],
    "sampled_histogram": ["wright_fisher_histogram"],
    "mutation_peak": ["wright_fisher_scans"],
}
plan.add(
    Step(
        "findings",
        script="figures.findings",
        inputs=plan.named(*sum(FINDINGS.values(), [])),
        outputs={f"{name}_plot": f"findings/{name}.png" for name in FINDINGS},
        category="Where exact results and the text part",
    )
)

JUDGED = [*sum(FIGURES.values(), []), *sum(FINDINGS.values(), [])]
plan.add(Step("claims", "claims.table", {"claims": "claims.csv"}, inputs=plan.named(*JUDGED)))
