# The report's cards: each names a picture, the files behind it, and the target that rebuilds it.


from scripts.page import Card, Judged, Page, Section


def under_results(path):
    return str(path).rpartition("results/")[2]


def pictures_in(folder):
    """Return the rules that draw into a folder of results/, by the name of the picture."""
    return {
        Path(path).stem: rule
        for rule in workflow.rules
        for path in rule.output
        if Path(path).match(str(PREFIX / f"results/{folder}/*.png"))
    }


def results_drawn_by(rule):
    return [
        under_results(path) for path in rule.input if not callable(path) and path.endswith(".nc")
    ]


FIGURES, FINDINGS = pictures_in("figures"), pictures_in("findings")
PAPER = [name for name in FIGURES if name.startswith("fig")]
COMPANIONS = [name for name in FIGURES if name not in PAPER]


def figure_cards(names):
    return [
        Card(
            name=name,
            picture=f"figures/{name}.png",
            data=results_drawn_by(FIGURES[name]),
            target=name,
        )
        for name in names
    ]


def own_cards(folder, entries, picture, *data):
    """Return cards for studies or sweeps, whose titles and captions are the config's."""
    return [
        Card(
            name=f"{folder}_{index}",
            picture=picture.format(f"{folder}/{name}"),
            data=[path.format(f"{folder}/{name}") for path in data],
            target=folder,
            title=name,
            caption=entry.caption,
            is_evidence=f"{folder}/{name}" in JUDGED_STUDIES,
        )
        for index, (name, entry) in enumerate(entries.items())
    ]


def study_cards(folder, studies):
    return own_cards(
        folder, studies, "{}/figure.png", "{}/result.nc", "{}/summary.csv", "{}/study.html"
    )


finding_cards = [
    Card(name=name, picture=f"findings/{name}.png", data=results_drawn_by(rule), target="findings")
    for name, rule in FINDINGS.items()
]
shown_examples = examples.studies if settings.report.examples else {}
JUDGED_STUDIES = [
    *(f"examples/{name}" for name in ("elowitz", "treebank_words") if name in shown_examples),
    *(f"studies/{name}" for name in settings.studies if name == "newsgroups"),
]
page = Page(
    title=settings.report.title,
    captions=settings.report.captions,
    values=settings.model_dump(mode="json", exclude={"report", "studies", "sweeps"}),
    sections=[
        Section(
            id="studies",
            short="Your studies",
            title="Your studies",
            cards=study_cards("studies", settings.studies),
        ),
        Section(
            id="figures", short="Figures", title="The paper's figures", cards=figure_cards(PAPER)
        ),
        Section(
            id="evidence", short="Evidence", title="Evidence and extensions", cards=finding_cards
        ),
        Section(
            id="companions",
            short="Companions",
            title="Companion systems",
            cards=figure_cards(COMPANIONS),
        ),
        Section(
            id="examples",
            short="Examples",
            title="Public data",
            cards=study_cards("examples", shown_examples),
        ),
        Section(
            id="sweeps",
            short="Sweeps",
            title="Sweeps",
            cards=own_cards("sweeps", settings.sweeps, "{}.png", "{}.nc"),
        ),
    ],
)
CARDS = [card for section in page.sections for card in section.cards]
