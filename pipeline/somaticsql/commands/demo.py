"""A simulated project, to try everything without data or network."""

from pathlib import Path

import polars as pl

from somaticsql.commands.run import run
from somaticsql.errors import InputError
from somaticsql.progress import log
from somaticsql.project.settings import PROJECT_FILE
from somaticsql.simulation.project import SETTINGS, write_project


def demo(folder: str | Path = "demo") -> dict[str, pl.DataFrame]:
    """Write a simulated project into a new folder, or over an earlier demo, and run it."""
    folder = Path(folder)
    settings = folder / PROJECT_FILE
    is_demo = settings.is_file() and settings.read_bytes().startswith(SETTINGS.splitlines()[0].encode())
    if not is_demo and folder.exists() and (folder.is_file() or any(folder.iterdir())):
        raise InputError(f"{folder} holds other files. Name a new folder: `somaticsql demo FOLDER`.")
    log.info("This demo is SIMULATED: its genome, genes and donors are invented, and its scores prove nothing.")
    write_project(folder)
    return run(folder)
