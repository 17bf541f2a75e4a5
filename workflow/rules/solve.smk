# From joints to optimal codes.

plan.add(
    Step(
        "solve_oscillator",
        script="solve.oscillator",
        settings=settings["oscillator"],
        inputs=plan.named("oscillator_joints"),
        outputs=netcdf(
            "solve",
            "oscillator_curve",
            "oscillator_budgets",
            "oscillator_regimes",
            "oscillator_rotated",
            "oscillator_kalman",
        ),
    )
)
plan.add(
    Step(
        "solve_langevin",
        script="solve.langevin",
        settings=settings["langevin"],
        inputs=plan.named("langevin_by_window", "langevin_by_step"),
        outputs=netcdf("solve", "langevin_window_curves", "langevin_step_curves"),
    )
)
plan.add(
    Step(
        "solve_wright_fisher",
        script="solve.wright_fisher",
        settings=settings["wright_fisher"],
        inputs=plan.named("wright_fisher_joints"),
        outputs=netcdf(
            "solve",
            "wright_fisher_curves",
            "wright_fisher_two_codes",
            "wright_fisher_tilings",
            "wright_fisher_sources",
            "wright_fisher_copies",
            "wright_fisher_precision",
        ),
        **WRIGHT_FISHER_NEEDS,
    )
)
