"""Know a project's inputs by their content: files, settings, SQL, and the product itself."""

import hashlib
import time
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec

from somaticsql import __version__, folders
from somaticsql.database.user_models import model_paths, paths_read
from somaticsql.errors import InputError
from somaticsql.project.files import STATE_FOLDER, replacing, stamp
from somaticsql.project.paths import is_never_a_table, label, matching_files, resource_files, source_files
from somaticsql.project.settings import Project, Source

# A file changed within one tick of the file system's clock could keep its stamp.
SETTLED_NS = 2 * 10**9

Stamped = dict[str, tuple[tuple[int, ...], str]]  # path: stamp, checksum


def digest(*values: Any) -> str:
    return hashlib.sha256(repr(values).encode()).hexdigest()


def digest_of_files(paths: Iterable[Path]) -> str:
    return digest(*((path.name, path.read_bytes()) for path in sorted(paths) if path.is_file()))


@dataclass(frozen=True)
class Fingerprint:
    parts: dict[str, str]  # a digest for each thing that a build depends on, under a name for people
    files: Stamped

    def checksum(self, path: Path) -> str:
        """A file that was unpacked from a source is not among the project's own."""
        return self.files[str(path)][1] if str(path) in self.files else _checksum(path)

    def of(self, *prefixes: str) -> str:
        return digest(*(item for item in sorted(self.parts.items()) if item[0].startswith(prefixes)))

    def check_unchanged(self) -> None:
        for path, (before, _) in self.files.items():
            if stamp(Path(path)) != before:
                raise InputError(f"{path} changed while it was being read. Try again when it is complete.")


def take_fingerprint(project: Project) -> Fingerprint:
    named = {
        f"file {label(project, source, path)}": path
        for source in project.settings.source
        for path in source_files(project, source)
    }
    unread = {name: named.pop(name) for name, path in list(named.items()) if is_never_a_table(path)}
    named |= {f"resource {name}": path for name, path in resource_files(project).items()}
    for written in paths_read(project.folder):
        source = Source(written)
        read = [path for path in matching_files(project, source) if path.exists()]
        named |= {f"model's file {label(project, source, path)}": path for path in read}
    files = _checksums(project.folder / STATE_FOLDER / "checksums.json", set(named.values()))
    parts = {name: files[str(path)][1] for name, path in named.items()} | dict.fromkeys(unread, "not read")
    parts |= {f"setting {name}": digest(value) for name, value in msgspec.to_builtins(project.settings).items()}
    for path in model_paths(project.folder):
        parts[f"model {path.relative_to(project.folder).as_posix()}"] = digest_of_files([path])
    product = [
        *folders.PACKAGE.rglob("*.py"),
        *folders.WAREHOUSE.glob("*"),
        *folders.SQL.rglob("*.sql"),
        *folders.SQL.rglob("*.toml"),
    ]
    parts["somaticsql version"] = digest(__version__, digest_of_files(product))
    return Fingerprint(parts, files)


def _checksum(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from None


def _checksums(memory: Path, paths: set[Path]) -> Stamped:
    """Each file's SHA-256. One whose stamp is as it was is not read again."""
    known: Stamped = {}
    with suppress(OSError, msgspec.DecodeError):
        known = msgspec.json.decode(memory.read_bytes(), type=Stamped)
    found: Stamped = {}
    settled = time.time_ns() - SETTLED_NS
    for path in paths:
        now = stamp(path) or ()
        if str(path) in known and known[str(path)][0] == now:
            found[str(path)] = known[str(path)]
            continue
        found[str(path)] = now, _checksum(path)
    lasting = {path: entry for path, entry in found.items() if entry[0][2] < settled}
    if lasting != known:
        with suppress(OSError), replacing(memory) as partial:  # `status` works in a folder that is read-only
            partial.write_bytes(msgspec.json.encode(lasting))
    return found
