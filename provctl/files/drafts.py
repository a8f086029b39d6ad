"""Files as they would be: with an editor's unsaved text, or with fixes that are on trial."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from provctl.core import shipped
from provctl.core.source import Source
from provctl.files.disk import File, Files
from provctl.formats import decode


class DraftFiles(Files):
    """`drafts` has texts by real path. `used` gains each path that is read or looked for."""

    def __init__(
        self,
        drafts: Mapping[str, str],
        used: set[str],
        import_paths: Sequence[str] = (),
        *,
        confined: bool = False,
    ) -> None:
        super().__init__(import_paths, confined=confined)
        self._drafts = drafts
        self._used = used

    def read_once(self, file: File) -> Source:
        self._used.add(file.real)
        # provctl's own files are loaded once, and are what is installed.
        if file.real not in self._drafts or shipped.name_of(file.real):
            return super().read_once(file)
        text = self._drafts[file.real].removeprefix("\ufeff")
        return decode(text.encode("utf-8-sig", "surrogatepass"), file.name)

    def read_bytes(self, file: File) -> bytes:
        self._used.add(file.real)
        draft = self._drafts.get(file.real)
        return super().read_bytes(file) if draft is None else draft.encode(errors="replace")

    def is_executable(self, real: str) -> bool:
        return super().is_file(real) and super().is_executable(real)

    def is_file(self, real: str) -> bool:
        self._used.add(real)
        return real in self._drafts or super().is_file(real)
