# The three companion sources: a job for each one's results, and a figure for each result.

COMPANIONS = {
    "gene_noise": ["noise_experiment", "noise_traces", "noise_titration", "noise_bound"],
    "cell_decisions": ["cell_steady_states", "cell_peaks", "cell_learning", "cell_simulation"],
    "language": ["language_plane", "language_growth"],
}
COMPANION_FIGURES = {}

for system, results in COMPANIONS.items():
    outputs = netcdf(
        "solve", *results, *["cell_equations", "cell_gain"] * (system == "cell_decisions")
    )
    plan.add(Step(f"solve_{system}", f"companions.{system}", outputs, settings[system]))
    COMPANION_FIGURES |= {"cell_schematic": []} if system == "cell_decisions" else {}
    COMPANION_FIGURES |= {name: [name] for name in results}

COMPANION_FIGURES["cell_learning"].append("cell_gain")
add_figures(COMPANION_FIGURES, "Companion systems")
