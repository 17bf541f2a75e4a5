"""The values that a sweep's grid stands for."""

from scripts.common import Settings, spaced


def expanded(grid: Settings) -> dict[str, list]:
    # Twelve digits, so that a range from 1 to 100 passes through exactly 10.
    return {
        name: [float(f"{value:.12g}") for value in spaced(given)]
        if isinstance(given, dict)
        else given
        for name, given in grid.items()
    }
