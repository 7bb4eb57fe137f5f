import random

import liftover
import pytest

from support import Workspace, maf, shared

# Bases 101-200 move 1,000 to the right; 301-400 go to the minus strand of chromosome 2; 151-160 also map elsewhere.
CHAIN = """\
chain 1 chr1 249250621 + 100 230 chr1 248956422 + 1100 1220 1
100 20 10
10

chain 1 chr1 249250621 + 300 400 chr2 1000 - 100 200 2
100

chain 1 chr1 249250621 + 150 160 chr3 1000 + 0 10 3
10
"""


def on_grch37(*changes):
    return [("S1", 1, *change, "GENE1", "Missense_Mutation", "p.K1M", "hg19") for change in changes]


def test_positions_alleles_and_context_on_both_strands(project):
    changes = [(101, "A", "T"), (221, "A", "T"), (301, "A", "C"), (310, "AC", "-"), (320, "-", "AAC")]
    lost = [(100, "A", "T"), (155, "A", "T"), (200, "AC", "-")]
    contexts = ["CAG", "", "CCATG", *[""] * 5]
    project.write("chain", CHAIN)
    project.add("old.maf", maf(*on_grch37(*changes, *lost), CONTEXT=contexts))
    project.build(build="GRCh38", resources={"chain": "chain"})
    assert project.rows("select source_pos, variant_id from liftover where reason is null order by 1") == [
        (101, "1:1101:A:T"),
        (221, "1:1211:A:T"),
        (301, "2:900:T:G"),
        (310, "2:890:GT:-"),
        (320, "2:880:-:GTT"),
    ]
    assert project.value("select context from calls where pos = 900") == "CATGG"
    assert project.values("select source_pos from unmapped_variants order by 1") == [100, 155, 200]
    assert project.rows("select n_loaded, n_filtered from load_summary") == [(5, 3)]


def test_builds_mixed_in_one_file_are_lifted_or_refused(project):
    project.add("mixed.maf", maf(("S2", 1, 1101), *on_grch37((101, "A", "T"))))
    assert "on GRCh37, with no chain" in project.refusal()
    project.write("chain", CHAIN)
    project.build(resources={"chain": "chain"})
    assert project.rows("select variant_id, n_donors from donor_counts") == [("1:1101:A:T", 2)]


def test_a_chain_in_the_wrong_direction_is_refused(project):
    project.write("chain", CHAIN)
    project.add("old.maf", maf(*on_grch37((101, "A", "T"))))
    assert "converts GRCh37 to GRCh38" in project.refusal(resources={"chain": "chain"})


@pytest.fixture(scope="module")
def chain():
    return shared("reference/GRCh37_to_GRCh38.chain.gz")


def test_agrees_with_the_liftover_package(project, chain):
    draw = random.Random(1)
    places = {(str(draw.randint(1, 22)), draw.randint(1, 160_000_000)) for _ in range(20_000)}
    project.add("old.maf", maf(*[("S1", *place, "A", "C", "G", "Silent", "", 37) for place in places]))
    project.build(build="GRCh38", resources={"chain": chain})
    package = liftover.ChainFile(str(chain), one_based=True)
    expected = {}
    for chrom, pos in places:
        hits = package[chrom][pos]
        ids = [f"{to}:{at}:{'A:C' if strand == '+' else 'T:G'}" for to, at, strand in hits]
        expected[chrom, pos] = ids[0] if len(ids) == 1 else None
    assert dict(project.rows("select (source_chrom, source_pos), variant_id from liftover")) == expected


def test_mc3_bladder(tmp_path, chain):
    project = Workspace(tmp_path).add(shared("tcga_grch37/mc3_BLCA.maf.gz"), build="GRCh37", dataset="mc3")
    project.add(shared("tcga_gdc/BLCA.maf.gz"), dataset="gdc").build(build="GRCh38", resources={"chain": chain})
    by_strand = """
        select strand, count(*), count_if(variant_id in (select variant_id from cohort_variants where dataset = 'gdc'))
        from liftover
        where is_pass and consequence = 'missense_variant' and is_snv(source_ref, source_alt)
            and internal.is_autosome(source_chrom)
        group by strand order by strand
    """
    assert [(*row[:2], row[2] or 0) for row in project.rows(by_strand)] == [
        ("+", 80_917, 68_035),
        ("-", 207, 94),
        (None, 314, 0),
    ]
    moved = "select variant_id from liftover where source_pos in (145438911, 51515382) order by source_chrom"
    assert project.values(moved) == ["1:145996158:C:T", "11:54603898:A:C"]
    assert project.value("select count(*) from shared_donors where dataset = 'gdc'") > 400
