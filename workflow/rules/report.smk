# The page. Each card names a picture, the files behind it, and the target that rebuilds it.

pictures = {}


def card(name, path, data, target, **more):
    pictures[name] = path
    return dict(name=name, data=[*data], target=target) | more


def figure_cards(figures):
    return [
        card(name, f"figures/{name}.png", plan.named(*results).values(), name)
        for name, results in figures.items()
    ]


sections = [
    dict(short="Figures", title="The paper's figures", cards=figure_cards(PAPER_FIGURES)),
    dict(
        short="Findings",
        title="Where exact results and the text part",
        cards=[
            card(name, f"findings/{name}.png", plan.named(*results).values(), "findings")
            for name, results in FINDINGS.items()
        ],
    ),
    dict(
        short="Sweeps",
        title="Sweeps",
        cards=[
            card(
                f"sweep_{index}",
                f"sweeps/{name}.png",
                [f"sweeps/{name}.nc"],
                f"results/sweeps/{name}.png",
                title=name,
                caption=sweep["caption"],
            )
            for index, (name, sweep) in enumerate(settings["sweeps"].items())
        ],
    ),
]
CONVERGENCE = [f"{system}_convergence" for system in ("oscillator", "langevin", "wright_fisher")]

plan.add(
    Step(
        "report",
        script="report",
        settings=dict(config=settings, sections=sections),
        inputs=pictures | plan.named("claims", "oscillator_explorer", *CONVERGENCE),
        files={"templates": str(ROOT / "workflow/report")},
        outputs={"report": "report.html"},
    )
)
