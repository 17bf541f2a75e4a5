"""What a study in the config may hold, and a public file that an example needs."""

from functools import cached_property
from hashlib import sha256
from pathlib import Path
from typing import Any, Self

from pydantic import BaseModel, model_serializer, model_validator

from predib.errors import InputError
from predib.formats.experiment import Entry, entries_of
from predib.formats.options import FILE_OPTIONS, files_read
from predib.options import Options, Refusal
from predib.studies import kinds
from predib.studies.design.options import Design


class Download(Options):
    url: str
    sha256: str
    name: str = ""


class Study(BaseModel):
    """The config gives the kind's options beside `kind`, `path` and `caption`."""

    kind: str
    path: str
    caption: str = ""
    options: kinds.Study

    @model_validator(mode="before")
    @classmethod
    def _gathered(cls, given: Any) -> dict[str, Any]:
        if not isinstance(given, dict):
            raise InputError("should be a group with the keys kind and path")
        options = dict(given)
        kind, path = options.pop("kind", None), options.pop("path", None)
        caption = str(options.pop("caption", ""))
        if not isinstance(kind, str) or kind not in kinds.KINDS:
            raise Refusal("kind", kind, f"should be one of {', '.join(kinds.KINDS)}")
        if path is None:
            raise Refusal("path", path, "should be a file, from the working folder")
        checked = kinds.options_class(kind).model_validate(options)
        return {"kind": kind, "path": str(path), "caption": caption, "options": checked}

    @model_serializer
    def _as_given(self) -> dict[str, Any]:
        # Without the caption, which changes no result.
        return {"kind": self.kind, "path": self.path, **self.options.model_dump(mode="json")}

    @property
    def files(self) -> dict[str, str]:
        named = {key: getattr(self.options, key, None) for key in FILE_OPTIONS}
        if self.path.endswith(".nwb") and not Path(str(named["stimulus"])).exists():
            del named["stimulus"]  # it names a series
        paths = {"path": self.path} | named
        return {
            key: str(Path(str(path)).expanduser())
            for key, path in paths.items()
            if isinstance(path, str) and (key, path) != ("trials", "none")
        }

    @cached_property
    def entries(self) -> dict[str, Entry]:
        """An experiment's files, each by a name that stays the same when others are added."""
        if not isinstance(self.options, Design):
            return {}
        entries = entries_of(self.files["path"], self.options)
        names = (f"{each.source} {each.options}".encode() for each in entries)
        return dict(zip((sha256(name).hexdigest()[:12] for name in names), entries, strict=True))

    def of_one_file(self, name: str) -> Self:
        """Return the study of one entry, without the options that only the comparison uses."""
        entry = self.entries[name]
        given = self.model_dump() | {"path": str(entry.source)} | entry.options
        return self.model_validate(
            {k: v for k, v in given.items() if k not in ("control", "budget")}
        )

    @property
    def files_read(self) -> list[Path]:
        return [each for path in self.files.values() for each in files_read(Path(path))]


class Comparison(BaseModel):
    """An experiment, with what its sheet or its files' names say, so that a change is seen."""

    study: Study
    entries: list[Entry]
