"""Progress bars, shown only on a terminal and only once a task proves slow."""

from collections.abc import Iterable
from typing import TypeVar

from tqdm import tqdm

Item = TypeVar("Item")
DELAY_SECONDS = 2.0


def progress(items: Iterable[Item], description: str) -> Iterable[Item]:
    return tqdm(items, desc=description, delay=DELAY_SECONDS, disable=None, leave=False)
