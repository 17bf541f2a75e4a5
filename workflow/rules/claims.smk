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
            "oscillator_state",
            "oscillator_q_budgets",
            "oscillator_q_lags",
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
        outputs=netcdf(
            "evidence",
            "langevin_tails",
            "langevin_doublings",
            "langevin_readings",
            "langevin_convergence",
        ),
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
            "wright_fisher_peak",
            "wright_fisher_convergence",
        ),
        **WRIGHT_FISHER_NEEDS,
    )
)

# Each system's small plots of findings, and the results that they draw.
PLOTS = {
    "oscillator": {
        "critical_beta": ["oscillator_curve", "oscillator_cloud"],
        "oscillator_state": ["oscillator_state"],
        "slope_and_angle": ["oscillator_limits", "oscillator_swing"],
        "late_encoders": ["oscillator_q_lags"],
        "q_conventions": ["oscillator_q_budgets"],
    },
    "langevin": {
        "langevin_tails": ["langevin_tails"],
        "langevin_doublings": ["langevin_doublings"],
    },
    "wright_fisher": {
        "wright_fisher_onset": ["wright_fisher_onset"],
        "sampled_histogram": ["wright_fisher_histogram"],
        "mutation_peak": ["wright_fisher_peak"],
    },
    "cell_decisions": {"cell_equations": ["cell_equations"], "cell_drift": ["cell_simulation"]},
}
FINDINGS = {}
for system, plots in PLOTS.items():
    FINDINGS |= plots
    plan.add(
        Step(
            f"findings_{system}",
            script=f"findings.{system}",
            inputs=plan.named(*sum(plots.values(), [])),
            outputs={f"{name}_plot": f"findings/{name}.png" for name in plots},
            category="Evidence and extensions",
        )
    )
JUDGED = plan.named(*sum(FIGURES.values(), []), *sum(FINDINGS.values(), []), "langevin_readings")
if settings["report"]["examples"]:
    JUDGED |= {name: f"examples/{name}/result.nc" for name in ("elowitz", "treebank_words")}
if "newsgroups" in settings["studies"]:
    JUDGED["newsgroups"] = "studies/newsgroups/result.nc"
plan.add(Step("claims", "claims.table", {"claims": "claims.csv"}, inputs=JUDGED))
