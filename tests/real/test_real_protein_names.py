"""The GDC's protein changes, with no reference and with the stand-in exome, whose bases are partly invented."""

import subprocess
import sys
from contextlib import suppress

import duckdb
import pytest

import somaticsql
from support import Workspace, shared, vcf

DONORS = [
    ("SKCM", "BRAF", {"V600E": 167, "V600K": 33, "V600R": 4, "V600M": 0, "V640E": 167}),
    ("SKCM", "NRAS", {"Q61R": 57, "Q61K": 34, "Q61L": 19}),
    ("%", "BRAF", {"V600E": 230}),
    ("LUAD", "EGFR", {"L858R": 22}),
    ("LUAD", "KRAS", {"G12C": 54, "G12D": 17}),
]
COUNT = "select coalesce(sum(n_donors), 0) from change_frequency(?, ?) where cancer_type like ?"
OWN_ISOFORMS = {"RAC1", "RBM10", "TGFBR2"}  # of the list of hotspots: MANE, Swiss-Prot and the GDC agree against it
NAMED = {
    "20 58909365 . C T": ("GNAS", ["R201C"]),
    "4 1804372 . A G": ("FGFR3", ["Y373C"]),
    "21 34859485 . C T": ("RUNX1", ["R201Q", "R174Q"]),
}


@pytest.fixture(scope="module")
def stand_in(tmp_path_factory):
    project = Workspace(tmp_path_factory.mktemp("stand_in"))
    subprocess.run([sys.executable, shared("../tools/stand_in_genome.py"), project.folder / "g.2bit"], check=True)
    for path in sorted(shared("tcga_gdc").glob("*.maf.gz")):
        project.add(path, cancer_type=path.name.split(".")[0])
    project.add("raw.vcf", vcf(*[f"{allele} . PASS ." for allele in NAMED]), cancer_type="RAW", dataset="raw")
    yield project.build(resources={"genome": "g.2bit", "gene_model": shared("stand_in/genes.gtf.gz")})
    (project.folder / "g.2bit").unlink()


def check_donors(project):
    for cohort, gene, expected in DONORS:
        assert {name: project.value(COUNT, gene, name, cohort) for name in expected} == expected
    assert project.values(
        "from (select protein_change from variant_excess where gene = 'BRAF' order by log10_p) limit 1"
    ) == ["V600E"]
    assert not project.rows("from variants where gene = 'BRAF' and protein_change in ('V600M', 'V640E')")


def hotspots_not_found(project):
    """The genes of the list's SNVs that a cohort has under another name, and in no numbering that a look-up knows."""
    listed = f"""select column4 as gene, column6 as name,
        concat_ws(':', column0, column1, column2, column3) as variant_id
        from read_csv('{shared("genes/cancerhotspots_v2_GRCh38.tsv.gz")}', header = false, all_varchar = true)"""
    with somaticsql.connect(project.folder) as db:
        found = db.sql(
            f"""select distinct calls.gene, name, protein_change from calls join ({listed}) using (variant_id)
            where not is_same_codon and is_snv(ref, alt)"""
        ).fetchall()
    assert len(found) > 1000
    missed = set()
    for gene, name, own in (row for row in found if row[1] != row[2]):
        with suppress(duckdb.InvalidInputException):
            if {row[0] for row in project.rows("select protein_change from change_frequency(?, ?)", gene, name)} == {
                own
            }:
                continue
        missed.add(gene)
    return missed


def test_with_no_reference(gdc):
    check_donors(gdc)
    assert hotspots_not_found(gdc) == OWN_ISOFORMS | {"FGFR3"}
    assert "may be coding" in gdc.value("select distinct note from gene_frequency('FGFR3')")


def test_with_the_stand_in(stand_in):
    check_donors(stand_in)
    assert hotspots_not_found(stand_in) == OWN_ISOFORMS
    assert stand_in.value(COUNT, "FGFR3", "Y373C", "BLCA") == 8
    for gene, names in NAMED.values():
        assert [stand_in.value(COUNT, gene, name, "RAW") for name in names] == [1] * len(names)


def test_a_source_with_no_protein_column_is_counted(project):
    project.add(shared("tcga_gdc/LUAD.maf.gz"), cancer_type="LUAD")
    project.add(shared("cbioportal/lung_msk_2017.maf.gz"), cancer_type="LUAD")
    project.build(build="GRCh38", resources={"chain": shared("reference/GRCh37_to_GRCh38.chain.gz")})
    assert project.value(COUNT, "EGFR", "L858R", "LUAD") == 92
