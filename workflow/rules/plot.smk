# Each figure and the results that it draws.

FIGURES = {}
PAPER_FIGURES = {
    "fig01": [],
    "fig02": ["oscillator_cloud"],
    "fig03": ["oscillator_budgets", "oscillator_curve"],
    "fig04": ["oscillator_regimes"],
    "fig05": ["oscillator_rotated"],
    "fig06": ["oscillator_example", "oscillator_map", "oscillator_q"],
    "fig07": ["langevin_window_curves", "langevin_growth"],
    "fig08": ["wright_fisher_curves", "wright_fisher_two_codes"],
    "fig09": ["wright_fisher_transfer"],
    "fig10": ["wright_fisher_scans"],
    "fig11": ["wright_fisher_tilings", "wright_fisher_copies"],
    "figS1": ["oscillator_curve", "oscillator_kalman"],
    "figS2": ["langevin_step_curves"],
    "figS3": ["wright_fisher_tilings", "wright_fisher_copies"],
    "figS4": ["wright_fisher_precision"],
}


def add_figures(figures, category):
    FIGURES.update(figures)
    for name, results in figures.items():
        outputs, inputs = picture(f"figures/{name}"), plan.named(*results)
        plan.add(Step(name, f"figures.{name}", outputs, inputs=inputs, category=category))


add_figures(PAPER_FIGURES, "Sachdeva et al. (2021)")
