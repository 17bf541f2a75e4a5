"""Progress bars, shown only on a terminal and only once a task proves slow."""

from collections.abc import Iterable

from tqdm import tqdm

DELAY_SECONDS = 2.0


def progress[Item](items: Iterable[Item], description: str) -> Iterable[Item]:
    return tqdm(items, desc=description, delay=DELAY_SECONDS, disable=None, leave=False)
