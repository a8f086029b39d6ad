"""Reads the files that services name into the settings, so that the result stands alone.

Each path is relative to the file that states it. One that is not read, such as a build's context,
is made relative to the workspace's own file.
"""

from __future__ import annotations

import base64
import os
import posixpath
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from provctl.check.inputs import as_input, focus, placed
from provctl.core import limits
from provctl.core.data import FAULTY, with_values, without
from provctl.core.diagnostics import Diagnostic, ProvctlError
from provctl.workspace import services
from provctl.workspace.layer.stack import Under
from provctl.workspace.layer.value import Layer

if TYPE_CHECKING:
    from provctl.core.data import FieldPath
    from provctl.files.disk import File, Files
    from provctl.workspace.layer.stack import Stack

_REFERENCE = "${service:"
_Settings = dict[str, Any]


class NamedFiles:
    def __init__(self, stack: Stack, files: Files, top: File | None) -> None:
        self._stack = stack
        self._files = files
        self._top = top
        self._below = dict(stack.below)
        self._diagnostics = [*stack.diagnostics]
        self._changes: dict[FieldPath, Any] = {}
        self._env_layers: dict[str, Layer] = {}

    def read(self) -> Stack:
        stack, consumed = self._stack, []
        for path, service in services.each_service(stack.data):
            if isinstance(service.get("env_files"), list) and self._read_env(path, service):
                consumed.append((*path, "env_files"))
            for holder, container in services.each_container(path, service):
                if isinstance(container.get("files"), dict):
                    self._read_sources((*holder, "files"), container["files"], service)
            for place, text in services.relative_paths(path, service):
                self._move(place, text)
        preset, *own = stack.layers
        return replace(
            stack,
            layers=(preset, *self._env_layers.values(), *own),
            data=without(with_values(stack.data, self._changes), consumed),
            below=self._below,
            diagnostics=(*self._diagnostics,),
        )

    def _stating(self, path: FieldPath) -> File:
        winner = self._stack.winner(path)
        return (winner.layer.file if winner else None) or self._files.given("--set")

    def _find(self, reference: str, referrer: File) -> File:
        return self._files.find(reference, referrer, None, search=False)

    def _refuse(self, error: ProvctlError, path: FieldPath) -> None:
        self._diagnostics += placed(error.diagnostics, self._stack, path)

    def _move(self, path: FieldPath, text: str) -> None:
        folder = os.path.dirname(self._stating(path).real)
        try:
            self._files.confine(
                self._files.real_path(os.path.join(folder, text)), folder, text, None
            )
        except ProvctlError as error:
            self._refuse(error, path)
        home = os.path.dirname((self._top or self._files.given("--set")).real)
        self._changes[path] = services.moved(text, folder, home)

    def _read_env(self, path: FieldPath, service: _Settings) -> bool:
        """False if the fields are not of their kinds, which the contracts report."""
        names, env = service["env_files"], service.get("env", {})
        if not (isinstance(env, dict) and all(isinstance(name, str) and name for name in names)):
            return False
        layers = []
        for index, name in enumerate(names):
            place = (*path, "env_files", index)
            try:
                layers.append(self._env_layer(self._find(name, self._stating(place))))
            except ProvctlError as error:
                self._refuse(error, place)
        read = {name: text for layer in layers for name, text in layer.data.items()}
        for name in read.keys() - env.keys():
            winner = self._stack.winner((*path, "env", name))
            if winner and winner.exact and winner.value is None:
                del read[name]
        self._changes[*path, "env"] = read | env
        self._below[*path, "env"] = [Under((), layer) for layer in layers]
        return True

    def _env_layer(self, file: File) -> Layer:
        from provctl.formats.dotenv import read_dotenv

        if file.real not in self._env_layers:
            document = read_dotenv(self._files.read(file))
            data: Any = document.data
            self._diagnostics += document.faults
            self._env_layers[file.real] = Layer("env", as_input(document), file, (), data)
        return self._env_layers[file.real]

    def _read_sources(self, path: FieldPath, files: _Settings, service: _Settings) -> None:
        result = dict(files)
        for place, entry in services.entries(files, path):
            source, target = entry.get("source"), str(place[-1])
            has_rival = not entry.keys().isdisjoint({"content", "base64", "secret"})
            if not isinstance(source, str) or not source or "\0" in source or has_rival:
                continue
            try:
                found = self._contents(source, self._stating((*place, "source")))
            except ProvctlError as error:
                self._refuse(error, (*place, "source"))
                result[target] = FAULTY
                continue
            del result[target]
            for below, settings in found.items():
                inner = posixpath.join(target, below) if below else target
                # A file that is stated by itself takes the place of one in a folder.
                if inner == target or inner not in files:
                    result[inner] = settings | without(entry, [("source",)])
                    self._trace((*path, inner), place)
                    self._keep_as_text(result[inner], (*place, "source"), service)
        self._changes[path] = result

    def _trace(self, path: FieldPath, stated: FieldPath) -> None:
        self._below |= {(*path, key): [Under((*stated, "source"))] for key in ("content", "base64")}
        if path != stated:
            self._below[path] = [Under(stated)]

    def _keep_as_text(self, settings: _Settings, path: FieldPath, service: _Settings) -> None:
        if _REFERENCE not in settings.get("content", "") or not services.reads_references(service):
            return
        settings["content"] = settings["content"].replace(_REFERENCE, f"${_REFERENCE}")
        message = f"`{_REFERENCE}` in a file from `source` stays text"
        hint = "to have it filled in, write the file as `content`"
        span = focus(self._stack.locate(path))
        self._diagnostics.append(
            Diagnostic("merge.ignored", message, span, (), hint, (), "warning")
        )

    def _contents(self, source: str, referrer: File) -> dict[str, _Settings]:
        """The settings of a file, or of each in a folder, by its path below `source`."""
        found, size = {}, 0
        for below in self._walk(source, referrer):
            file = self._find(posixpath.join(source, below) if below else source, referrer)
            raw = self._files.read_bytes(file)
            size += len(raw)
            if size > limits.SERVICE_FILE_BYTES:
                raise _too_much(source, f"{limits.SERVICE_FILE_BYTES // 2**20} MiB")
            found[below] = _settings(raw, is_program=self._files.is_executable(file.real))
        return found

    def _walk(self, source: str, referrer: File) -> Iterator[str]:
        """Links in a circle end at the limit. What is no folder is left to `find`."""
        folder, waiting, count = os.path.dirname(referrer.real), [""], 0
        while waiting:
            below = waiting.pop()
            if (count := count + 1) > limits.SERVICE_FILES:
                raise _too_much(source, f"{limits.SERVICE_FILES:,} files and folders")
            real = self._files.real_path(os.path.join(folder, source, below))
            self._files.confine(real, folder, source, None)
            names = sorted(set(self._files.names_in(real)) - {".git"}, reverse=True)
            waiting += [posixpath.join(below, name) for name in names]
            if not names and (not below or self._files.is_file(real)):
                yield below


def _settings(raw: bytes, *, is_program: bool) -> _Settings:
    mode = {"mode": "0755"} if is_program else {}
    text = raw.decode(errors="replace")
    if "\0" in text or text.encode() != raw:
        return {"base64": base64.b64encode(raw).decode(), **mode}
    return {"content": text, **mode}


def _too_much(source: str, limit: str) -> ProvctlError:
    hint = "put it in the image, or mount it as a volume with `type: host`"
    return ProvctlError(
        Diagnostic("limit.file-size", f"`{source}` holds more than {limit}", help=hint)
    )
