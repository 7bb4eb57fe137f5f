"""Download public resources."""

from collections.abc import Iterable
from pathlib import Path

import polars as pl
import tomlkit

from somaticsql.downloading.catalogue import SETS, Offer, find_offers
from somaticsql.downloading.transfer import cached
from somaticsql.progress import log
from somaticsql.project.files import replacing
from somaticsql.project.settings import PROJECT_FILE, read_project


def offers(names: Iterable[str] = ()) -> pl.DataFrame:
    """What these names stand for, or the whole catalogue, with sizes and terms."""
    rows = [(one.name, one.what, one.size, one.terms, _set_of(one)) for one in find_offers(names)]
    return pl.DataFrame(rows, ["name", "what", "size", "terms", "set"], orient="row")


def _set_of(offer: Offer) -> str:
    return ", ".join(name for name, members in SETS.items() if offer.name in members)


def fetch(names: str | Iterable[str] = (), folder: str | Path = ".") -> pl.DataFrame:
    """Download into the user's cache, and enter each file in the project file, which is made if need be.

    Returns the rows of the catalogue with their paths; with no names, the whole catalogue, and downloads nothing.
    """
    names = [names] if isinstance(names, str) else list(names)
    if not names:
        return offers()
    settings = Path(folder) / PROJECT_FILE
    if settings.exists():
        read_project(folder)
    paths = []
    for offer in find_offers(names):
        paths.append(path := cached(offer))
        _enter(settings, offer, str(path))
    return offers(names).with_columns(path=pl.Series(list(map(str, paths))))


def _enter(settings: Path, offer: Offer, path: str) -> None:
    """Keeps the file's comments, and any resource that the user has set already."""
    document = tomlkit.parse(settings.read_text(encoding="utf-8-sig") if settings.exists() else "")
    if offer.setting == "source":
        sources = document.setdefault("source", tomlkit.aot())
        if all(source["path"] != path for source in sources):
            sources.append({"path": path, "name": offer.name, **offer.source})
        entered = path
    else:
        section, key = document.setdefault("resources", {}), offer.setting
        if offer.setting == "tracks":
            section, key = section.setdefault("tracks", tomlkit.inline_table()), offer.name
        entered = section.setdefault(key, path)
    with replacing(settings) as partial:
        partial.write_text(tomlkit.dumps(document), encoding="utf-8")
    log.info(f"{offer.name}: {path}" + ("" if entered == path else f" (not entered: the project has {entered})"))
