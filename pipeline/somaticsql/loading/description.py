"""A file's row of `raw_files`: its settings, and what its header says."""

from dataclasses import asdict
from typing import Any

from somaticsql.loading import vcf
from somaticsql.loading.inputs import Input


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
        "preamble": found.meta,
        "dataset": source.dataset,
        "cancer_type": source.cancer_type,
        "panel": source.panel,
        "allow_rejected": source.allow_rejected,
        "build": found.build or build,
        "is_build_declared": source.build is not None,
        "warehouse_build": build,
        "keep": "needed" if found.format.kind == "scores" else source.keep,
        "score_columns": [{"predictor": name, "position": at} for name, at in found.score_columns.items()],
        "lower_is_worse": source.lower_is_worse,
        "is_ranked": "" in found.score_columns
        and "rank" in found.header.layout.columns[found.score_columns[""] - 1].lower(),
    }


def describe_variants(found: Input, sample: str, normals: set[str]) -> dict[str, Any]:
    source, layout = found.source, found.header.layout
    tag, subfields = found.annotation
    has_calls = found.format.name == "vcf"
    columns = () if source.ignore_samples else layout.columns
    tumours = vcf.find_tumours(found.path, found.meta, columns, source.normals, normals) if has_calls else []
    counts_only = "n_donors" in layout.found and not layout.found.keys() & {"sample", "donor"}
    return {
        "assay": source.assay,
        "accept_filters": [name.lower() for name in source.accept_filters],
        "is_aggregated": counts_only or found.format.name == "icgc_vcf",
        "default_sample": sample,
        "default_consequence": source.consequence or found.format.defaults.get("consequence"),
        "tumours": [asdict(tumour) for tumour in tumours],
        "ignores_samples": source.ignore_samples,
        "is_vaf_percent": found.is_vaf_percent,
        "annotation_tag": tag,
        "subfields": subfields,
    }
