import subprocess
import sys

import pytest

from workflow.config import load
from workflow.receipts import ROOT

SWEEP = {"model": "oscillator", "grid": {"zeta": [1, 2], "lag": 1}, "solve": {"beta": 2}}
MANY = {"low": 1, "high": 2, "points": 2000}


@pytest.mark.parametrize(
    "overlay, message",
    [
        ({"oscilator": 1}, "oscilator is 1, but there is no such key; the keys are oscillator, "),
        (
            {"oscillator": {"transfer": {"node": 3}}},
            "oscillator.transfer.node is 3, but there is no",
        ),
        ({"wright_fisher": {"size": -5}}, "size is -5, but should be greater than or equal to 2"),
        ({"wright_fisher": {"size": True}}, "size is True, but should be a number"),
        ({"wright_fisher": {"n_mu": 150}}, "n_mu is 150.0, but should be below size, which is 100"),
        (
            {"wright_fisher": {"kernel": "x"}},
            "kernel is 'x', but should be 'binomial' or 'diffusion'",
        ),
        ({"langevin": {"alpha": 1.5}}, "langevin.alpha is 1.5, but should be less than 1"),
        ({"langevin": {"alpha": float("nan")}}, "langevin.alpha is nan, but should be a finite"),
        ({"langevin": {"step": 0.3}}, "langevin.windows is .* whole number of steps of 0.3"),
        ({"wright_fisher": {"size": 20}}, "two_code_n_mu is .*so should transfer_n_mu.*scan_n_s"),
        ({"wright_fisher": {"scan_lag": [1, 2]}}, "scan_lag is .* the keys low, high, points"),
        ({"oscillator": {"budgets": [3]}}, r"budgets is \[3\], but should hold two values"),
        ({"report": {"captions": {"fig6": "a"}}}, "fig6 is 'a', but the figures are fig01, "),
        ({"sweeps": {"atlas": {"grid": {"n_s": [0, -60]}}}}, "n_s is -60, but should be below"),
        ({"sweeps": {"atlas": {"grid": {"grid": 20}}}}, r"also give \['grid'\]"),
        ({"sweeps": {"atlas": {"solve": {"beta": None, "i_past": 2}}}}, "2 clusters hold 1 at"),
        ({"sweeps": {"s": SWEEP | {"solve": {"beta": 2, "clusters": 2}}}}, "discrete models only"),
        ({"sweeps": {"../up": SWEEP}}, "becomes a file name"),
        ({"sweeps": {"s": SWEEP | {"model": "pendulum"}}}, "sweeps.s.model is 'pendulum'"),
        ({"sweeps": {"s": SWEEP | {"grid": {"zeta": -1, "lag": 1}}}}, "sweeps.s.grid.zeta is -1"),
        ({"sweeps": {"s": SWEEP | {"grid": {"zeta": 1}}}}, r"should have \['zeta', 'lag'\]"),
        (
            {"sweeps": {"s": SWEEP | {"grid": {"zeta": MANY, "lag": MANY}}}},
            "4,000,000 cells.*1,000,000",
        ),
    ],
)
def test_a_wrong_config_is_named(overlay, message):
    with pytest.raises(SystemExit, match=message):
        load(overlay)


def test_numbers_may_arrive_as_text():
    grid = {"zeta": ["1e-1", "2"], "lag": "1"}
    overlay = {
        "wright_fisher": {"n_s": "1e-3", "size": "5e1"},
        "sweeps": {"s": SWEEP | {"grid": grid}, "atlas": "null"},
    }
    config = load(overlay)
    assert (config.wright_fisher.n_s, config.wright_fisher.size) == (0.001, 50)
    assert config.sweeps["s"].grid == {"zeta": [0.1, 2], "lag": [1]}
    assert "atlas" not in config.sweeps


def test_a_range_of_generations_is_rounded():
    grid = {"lag": {"low": 1, "high": 100, "points": 6}, "kernel": "binomial"}
    config = load({"sweeps": {"atlas": {"grid": grid}}})
    assert config.sweeps["atlas"].grid["lag"] == [1, 3, 6, 16, 40, 100]


def test_a_range_of_windows_is_rounded_to_steps():
    grid = {"alpha": 0.5, "lag": 1, "step": 0.5, "window": {"low": 1, "high": 10, "points": 3}}
    config = load({"sweeps": {"s": SWEEP | {"model": "generalized_langevin", "grid": grid}}})
    assert config.sweeps["s"].grid["window"] == [1, 3, 10]


def test_a_label_that_yaml_would_read_as_octal_is_refused(tmp_path):
    (tmp_path / "a.yaml").write_text("studies:\n  s: {groups: {pair: [010, 011]}}\n")
    with pytest.raises(SystemExit, match="line 2: YAML would read 010 as another number"):
        load({}, [tmp_path / "a.yaml"])


def test_a_repeated_key_is_refused(tmp_path):
    (tmp_path / "a.yaml").write_text("oscillator: {zeta: 2}\noscillator: {lag: 3}\n")
    with pytest.raises(SystemExit, match=r"a\.yaml, line 2: oscillator is given twice"):
        load({}, [tmp_path / "a.yaml"])


def test_a_wrong_config_starts_nothing_and_touches_nothing(project):
    def dates():
        return {path: path.stat().st_mtime_ns for path in project.results.rglob("*")}

    before = dates()
    output = project.run(config={"langevin": {"alpha": 2}}, ok=False)
    assert output.count("langevin.alpha is 2, but should be less than 1") == 1
    assert "Traceback" not in output and "Building DAG" not in output
    assert dates() == before


def test_planning_does_not_import_numpy():
    probe = "import sys, workflow.config, scripts.page; print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", probe], cwd=ROOT, text=True) == "False\n"
