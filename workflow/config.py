"""The config: the defaults, the user's overlay on them, and the check of both."""

from typing import Any

import yaml
from snakemake.utils import update_config

from predib.options import Options
from workflow.paper_config import Langevin, Oscillator, WrightFisher
from workflow.sources import ROOT


class Config(Options):
    oscillator: Oscillator
    langevin: Langevin
    wright_fisher: WrightFisher


def load(overlay: dict[str, Any]) -> dict[str, Any]:
    """Return the whole config, or stop with one message that lists what is wrong."""
    merged = yaml.load((ROOT / "config/config.yaml").read_bytes(), yaml.CSafeLoader)
    update_config(merged, overlay)
    try:
        return Config.checked(merged).model_dump(mode="json")
    except ValueError as error:
        raise SystemExit(f"The config is wrong, so nothing was run.\n{error}") from None
