"""A file's row in the raw tables of files: its settings, and what its header says."""

from dataclasses import asdict
from typing import Any

from somaticsql.loading import callers
from somaticsql.loading.inputs import Input
from somaticsql.loading.samples import Samples
from somaticsql.loading.score_columns import described_scores


def describe(found: Input, checksum: str, build: str | None) -> dict[str, Any]:
    source = found.source
    return {
        "source": found.name,
        "file": found.label,
        "format": found.format.name,
        "kind": found.format.kind,
        "sha256": checksum,
        "n_bytes": found.path.stat().st_size,
        "columns": found.header.layout.columns,
        "dataset": source.dataset,
        "cancer_type": source.cancer_type or found.file.study_cancer_type,
        "allow_rejected": source.allow_rejected,
        "build": found.build or build,
        "warehouse_build": build,
        "keep": "needed" if found.format.kind == "scores" else source.keep,
    }


def describe_scores(found: Input) -> dict[str, Any]:
    return {
        "score_columns": described_scores(found.header, found.score_columns),
        "lower_is_worse": found.source.lower_is_worse,
        "is_ranked": "" in found.score_columns
        and "rank" in found.header.layout.columns[found.score_columns[""] - 1].lower(),
    }


def describe_variants(found: Input, samples: Samples) -> dict[str, Any]:
    source, layout = found.source, found.header.layout
    counts_only = "n_donors" in layout.found and not layout.found.keys() & {"sample", "donor"}
    return found.told | {
        "preamble": found.meta,
        "panel": source.panel or found.file.study_panel,
        "is_build_declared": source.build is not None,
        "assay": source.assay,
        "donor": source.donor,
        "is_aggregated": counts_only or found.format.name == "icgc_vcf",
        "default_sample": samples.default_name,
        "default_consequence": source.consequence or found.format.consequence,
        "tumours": [asdict(tumour) | {"normals": list(tumour.normals)} for tumour in samples.tumours],
        "normals": [layout.columns[at - 1] for at in sorted({at for one in samples.tumours for at in one.normals})],
        "sample_column": layout.name_of("sample") or layout.name_of("donor") or layout.name_of("n_donors"),
        "ignores_samples": source.ignore_samples,
        "vaf_source": " or ".join(_vaf_sources(found)) or None,
    }


def _vaf_sources(found: Input) -> list[str]:
    if found.caller:
        return callers.vaf_sources(found.caller, (row for row in found.header.sample if len(row) > 7))
    vaf, alt, ref, depth = map(found.header.layout.name_of, ["vaf", "alt_reads", "ref_reads", "depth"])
    formulas = [vaf, alt and ref and f"{alt} / {ref} + {alt}", alt and depth and f"{alt} / {depth}"]
    return [callers.bracketed(formula) for formula in formulas if formula]
