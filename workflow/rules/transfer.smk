# Codes applied to dynamics that they were not made for.

plan.add(
    Step(
        "transfer_oscillator",
        script="transfer.oscillator",
        settings=settings["oscillator"]["transfer"],
        outputs=netcdf("transfer", "oscillator_example", "oscillator_map", "oscillator_q"),
        minutes=5 + settings["oscillator"]["transfer"]["points"] ** 2 // 20_000,
    )
)
plan.add(
    Step(
        "transfer_wright_fisher",
        script="transfer.wright_fisher",
        settings=settings["wright_fisher"],
        inputs=plan.named("wright_fisher_joints", "wright_fisher_sources"),
        outputs=netcdf("transfer", "wright_fisher_transfer"),
    )
)
