"""The files that a project names."""

import glob
import re
from pathlib import Path

import msgspec

from somaticsql.errors import InputError
from somaticsql.project.settings import Project, Source

# What tools and the GDC client leave beside the data.
SIDECARS = re.compile(r"(?i)^(manifest|annotations|readme|license)(\.|$)|\.(tbi|csi|idx|md5|parcel|log|stats)$")


def source_files(project: Project, source: Source) -> list[Path]:
    path = project.path(source.path)
    if path.is_file():
        return [path]
    if path.is_dir():
        pattern = glob.escape(str(path)) + "/**"
    else:
        pattern = str(Path(glob.escape(str(project.folder))) / Path(source.path).expanduser())
    matches = map(Path, sorted(glob.glob(pattern, recursive=True)))  # noqa: PTH207 (it skips hidden files)
    if files := [match for match in matches if match.is_file() and not SIDECARS.search(match.name)]:
        return files
    cause = "this folder holds no file" if path.is_dir() else "no such file"
    raise InputError(f"{source.path}: {cause}. Check the path; a relative one starts at {project.folder}.")


def label(project: Project, source: Source, path: Path) -> str:
    """A source's file, as the project file would give it."""
    if Path(source.path).expanduser().is_absolute():
        return str(path)
    return path.relative_to(project.folder).as_posix()


def resource_files(project: Project) -> dict[str, Path]:
    named = msgspec.structs.asdict(project.settings.resources)
    tracks = {f"track {name}": project.existing(path, "tracks") for name, path in named.pop("tracks").items()}
    return {name: project.existing(path, name) for name, path in named.items() if path is not None} | tracks
