# From models to joints of past and future.

# Wright-Fisher work grows as the cube of the population, and memory as its square.
POPULATION = settings["wright_fisher"]["size"] / 100
WRIGHT_FISHER_NEEDS = dict(
    minutes=round(5 + POPULATION**3 / 4),
    megabytes=round(1000 + 20 * POPULATION**2),
    threads=1 if POPULATION < 5 else 4,
)

plan.add(
    Step(
        "prepare_oscillator",
        script="prepare.oscillator",
        settings=settings["oscillator"],
        outputs=netcdf("prepare", "oscillator_joints", "oscillator_cloud"),
    )
)
plan.add(
    Step(
        "prepare_langevin",
        script="prepare.langevin",
        settings=settings["langevin"],
        outputs=netcdf("prepare", "langevin_by_window", "langevin_by_step", "langevin_growth"),
    )
)
plan.add(
    Step(
        "prepare_wright_fisher",
        script="prepare.wright_fisher",
        settings=settings["wright_fisher"],
        outputs=netcdf("prepare", "wright_fisher_joints", "wright_fisher_scans"),
        **WRIGHT_FISHER_NEEDS,
    )
)
