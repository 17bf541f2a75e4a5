"""Run one study."""

from pathlib import Path
from typing import Any

from predib.studies.study import study, summary_csv
from scripts.common import Settings


def run(settings: Settings, path: Path, **files: Path) -> dict[str, Any]:
    options: dict[str, Any] = settings | files
    result = study(path, **options)
    print(result.attrs["notes"])
    return {"result": result, "summary": summary_csv(result)}
