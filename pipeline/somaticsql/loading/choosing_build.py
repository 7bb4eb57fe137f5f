"""Choose the one genome build that all variants are put on."""

from somaticsql.errors import InputError, listing
from somaticsql.loading.inputs import Input
from somaticsql.project.settings import PROJECT_FILE, Project
from somaticsql.reference.builds import MOUSE_BUILDS, build_of_setting


def choose_build(project: Project, inputs: list[Input]) -> str | None:
    """The warehouse's build. A file that states none takes it only where no file could be on another."""
    chosen = build_of_setting(project.settings.build)
    variants = [found for found in inputs if found.format.kind == "variants"]
    stated = {found.build: found.label for found in variants if found.build}
    unstated = [found for found in variants if not found.build and found.header.sample]
    if unstated and (stated or not chosen or project.settings.resources.chain):
        raise InputError(
            f"{unstated[0].label} does not say which genome build it is on. "
            f'Add build = "GRCh37" or build = "GRCh38" to its source in {PROJECT_FILE}.'
        )
    builds = {*stated, *([chosen] if chosen else [])}
    if builds & MOUSE_BUILDS and builds - MOUSE_BUILDS:
        places = listing(f"{stated.get(build, PROJECT_FILE)} on {build}" for build in sorted(builds))
        raise InputError(f"Mouse and human calls are never pooled: {places}. Give each species a project of its own.")
    if not chosen and len(stated) > 1:
        raise InputError(
            f"The sources are on different builds: {listing(f'{file} on {build}' for build, file in stated.items())}. "
            f"Set `build` at the top of {PROJECT_FILE}, and give a `chain` under [resources] to lift the others."
        )
    # With no variants, labels and scores decide. CGI's are last: they can do without their alleles.
    keyed = sorted((found for found in inputs if found.build), key=lambda found: found.format.name == "cgi")
    return chosen or next(iter(stated), None) or (keyed[0].build if keyed else None)
