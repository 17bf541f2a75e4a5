# The page. Each card names a picture, the files behind it, and the target that rebuilds it.

card_inputs = {}


def card(name, path, data, target, **more):
    card_inputs[name] = path
    return dict(name=name, data=[*data], target=target) | more


def figure_cards(figures):
    return [
        card(name, f"figures/{name}.png", plan.named(*results).values(), name)
        for name, results in figures.items()
    ]


def study_cards(folder, studies):
    cards = []
    for index, (name, entry) in enumerate(studies.items()):
        key, place = f"{folder}_{index}", f"{folder}/{name}"
        card_inputs[f"{key}_result"] = f"{place}/result.nc"
        data = [f"{place}/result.nc", f"{place}/summary.csv"]
        cards.append(
            card(key, f"{place}/figure.png", data, folder, title=name, caption=entry["caption"])
        )
    return cards


sections = [
    dict(
        short="Your studies",
        title="Your studies",
        cards=study_cards("studies", settings["studies"]),
    ),
    dict(short="Figures", title="The paper's figures", cards=figure_cards(PAPER_FIGURES)),
    dict(
        short="Findings",
        title="Evidence and extensions",
        cards=[
            card(name, f"findings/{name}.png", plan.named(*results).values(), "findings")
            for name, results in FINDINGS.items()
        ],
    ),
    dict(short="Companions", title="Companion systems", cards=figure_cards(COMPANION_FIGURES)),
    dict(
        short="Examples",
        title="Public data",
        cards=study_cards(
            "examples", examples["studies"] if settings["report"]["examples"] else {}
        ),
    ),
    dict(
        short="Sweeps",
        title="Sweeps",
        cards=[
            card(
                f"sweep_{index}",
                f"sweeps/{name}.png",
                [f"sweeps/{name}.nc"],
                "sweeps",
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
        inputs=card_inputs | plan.named("claims", "oscillator_explorer", *CONVERGENCE),
        files={"templates": str(ROOT / "workflow/report")},
        outputs={"report": "report.html"},
    )
)
