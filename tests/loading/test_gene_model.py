import csv
import gzip
import shutil
import subprocess
from collections import Counter, defaultdict

import pytest

import somaticsql.loading.resources
from support import ROOT, maf, shared, tsv, vcf

# On the plus strand ATG A|AA TGG TAA, with an intron after the fourth base; then the same gene on the minus strand.
PLUS = "CC" + "ATGA" + "GTCCCCAG" + "AATGGTAA" + "CC"
GENOME = f">chr1\n{PLUS}{PLUS.translate(str.maketrans('ACGT', 'TGCA'))[::-1]}\n"
PIECES = [("CDS", 3, 6, 0), ("CDS", 15, 19, 2), ("stop_codon", 20, 22, 0)]
GTF = tsv(
    *[["chr1", ".", kind, a, b, ".", "+", phase, 'transcript_id "T1"; gene_name "P";'] for kind, a, b, phase in PIECES],
    *[
        ["chr1", ".", kind, 49 - b, 49 - a, ".", "-", phase, 'transcript_id "T2"; gene_name "M";']
        for kind, a, b, phase in PIECES
    ],
)
EFFECTS = {
    (3, "A", "C"): ("start_lost", "M1L"),
    (6, "A", "G"): ("missense_variant", "K2E"),
    (7, "G", "A"): ("splice_donor_variant", None),
    (10, "C", "A"): (None, None),
    (14, "G", "A"): ("splice_acceptor_variant", None),
    (16, "A", "G"): ("synonymous_variant", "K2="),
    (19, "G", "A"): ("stop_gained", "W3*"),
    (20, "T", "C"): ("stop_lost", "*4Q"),
}


def test_both_strands_and_a_split_codon(project):
    other = dict(zip("ACGT", "TGCA", strict=True))
    changes = [*EFFECTS, *[(49 - pos, other[ref], other[alt]) for pos, ref, alt in EFFECTS]]
    project.write("g.fa", GENOME)
    project.write("g.gtf", GTF)
    project.add("raw.vcf", vcf(*[f"1 {pos} . {ref} {alt} . PASS ." for pos, ref, alt in changes]))
    project.build(resources={"genome": "g.fa", "gene_model": "g.gtf"})
    expected = list(EFFECTS.values())
    assert project.rows("select consequence, protein_change from variants order by pos") == expected + expected[::-1]
    assert project.rows("select gene, n_donors from gene_donor_counts order by 1") == [("M", 1), ("P", 1)]


def test_changes_across_edges_and_selenocysteine(project):
    """As `bcftools csq` has them, but that it calls the first only coding, and takes the selenocysteine for a stop."""
    shutil.copytree(ROOT / "tests/cases/gene_model", project.folder, dirs_exist_ok=True)
    project.write("g.fa.gz", gzip.compress((project.folder / "g.fa").read_bytes()))
    project.add("v.vcf", build="GRCh38").build(resources={"genome": "g.fa.gz", "gene_model": "g.gff3"})
    assert project.rows("select consequence, protein_change from variants where gene = 'GA' order by pos") == [
        ("start_lost", "M1?"),
        ("missense_variant", "V10K"),
        ("splice_donor_variant", None),
        ("splice_region_variant", None),
        ("splice_acceptor_variant", None),
        ("inframe_insertion", "D20_M21insP"),
        ("missense_variant", "U26S"),
    ]
    assert project.rows("select gene, transcript, protein_length from coding_genes") == [("GA", "T1", 39)]


def test_another_start_codon_and_a_base_that_is_read_twice(project):
    """CTG AAA AGG TAA, of which the third A is also the fourth."""
    project.write("g.fa", ">1\nCC" + "CTGAAAGGTAA" + "CC\n")
    about = [".", "+", 0, 'transcript_id "T"; gene_name "P";']
    project.write("g.gtf", tsv([1, ".", "CDS", 3, 8, *about], [1, ".", "CDS", 8, 13, *about]))
    project.add("raw.vcf", vcf("1 4 . T C . PASS .", "1 10 . G C . PASS ."))
    project.build(resources={"genome": "g.fa", "gene_model": "g.gtf"})
    assert project.value("select coding_sequence from coding_genes") == "CTGAAAAGGTAA"
    assert project.rows("select consequence, protein_change from variants order by pos") == [
        ("start_lost", "M1P"),
        ("missense_variant", "R3S"),
    ]
    assert project.rows("select ref, residue, codon, context from coding_sites where pos = 9") == [
        ("G", 3, "AGG", "TGAAAGGTAAC")
    ]


def test_a_gene_model_of_another_build_is_refused(project):
    project.write("g.fa", ">1\n" + "ATGAAATAA" * 9 + "\n")
    genes = [[1, ".", "CDS", 9 * n + 2, 9 * n + 10, ".", "+", 0, f'transcript_id "T{n}";'] for n in range(6)]
    project.write("g.gtf", tsv(*genes))
    project.add("raw.vcf", vcf("1 4 . A C . PASS ."))
    assert "0 of the gene model's 6 genes" in project.refusal(resources={"genome": "g.fa", "gene_model": "g.gtf"})


def test_the_gene_model_outranks_a_sources_transcript(project, monkeypatch):
    calls = [
        ("a", 1, 6, "A", "G", "P", "3'UTR", ""),
        ("b", 1, 19, "G", "A", "P", "Nonsense_Mutation", "p.W43*"),
        ("c", 1, 10, "C", "A", "P", "Missense_Mutation", "p.P9T"),
    ]
    project.with_calls(*calls, BIOTYPE=["nonsense_mediated_decay", "protein_coding", "nonsense_mediated_decay"])
    assert project.value("select note from gene_frequency('P')").startswith("1 non-coding call of P may be coding")
    assert "doubtful_annotations" in project.values("select relation from doubts")
    assert "may be coding" in project.cli("query", "from change_frequency('P', 'K2E')").stderr
    project.write("g.fa", GENOME)
    project.write("g.gtf", GTF)
    project.build(resources={"genome": "g.fa", "gene_model": "g.gtf"})
    assert project.rows("select consequence, protein_change, source_protein_change from calls order by sample_id") == [
        ("missense_variant", "K2E", None),
        ("stop_gained", "W3*", "W43*"),
        ("intron_variant", None, "P9T"),
    ]
    assert project.rows("select n_donors, note from gene_frequency('M')") == [(0, None)]

    # One more file does not prepare the reference again.
    monkeypatch.setattr(somaticsql.loading.resources, "whole_file", None)
    assert (
        project.add("more.maf", maf(("d", *calls[0][1:])))
        .build()
        .value("select count(*) from calls where protein_change = 'K2E'")
        == 2
    )


@pytest.fixture
def segment(project):
    """A real stretch of chromosome 3, its complete transcripts as Ensembl's GFF3, and their coding positions."""
    shutil.copy(shared("reference/chr3_segment.fa"), project.folder / "g.fa")
    transcripts = defaultdict(list)
    with shared("reference/BioMart_human_GRCh37_chr3_segment.txt").open() as file:
        for row in csv.DictReader(file, delimiter="\t"):
            if row["chr.coding.start"].isdigit() and int(row["length"]) % 3 == 0:
                transcripts[row["gene.name"], row["cds.id"], "-+"[row["strand"] == "1"]].append(row)
    lines, positions = {}, set()
    for (gene, name, strand), exons in transcripts.items():
        lines[gene] = [
            3,
            ".",
            "gene",
            1,
            500_000,
            ".",
            strand,
            ".",
            f"ID=gene:{gene};Name={gene};biotype=protein_coding",
        ]
        spans = [
            (int(row["chr.coding.start"]), int(row["chr.coding.end"]), -(int(row["cds.start"]) - 1) % 3)
            for row in exons
        ]
        about = f"ID=transcript:{name};Parent=gene:{gene};biotype=protein_coding"
        lines[name] = [3, ".", "mRNA", min(spans)[0], max(spans)[1], ".", strand, ".", about]
        for first, last, phase in spans:
            lines[name, first] = [3, ".", "CDS", first, last, ".", strand, phase, f"Parent=transcript:{name}"]
            positions |= set(range(first, last + 1))
    project.write("g.gff3", "##gff-version 3\n" + tsv(*lines.values()))
    project.settings |= {"build": "GRCh37", "resources": {"genome": "g.fa", "gene_model": "g.gff3"}}
    return "".join((project.folder / "g.fa").read_text().splitlines()[1:]), sorted(positions)


@pytest.mark.skipif(not shutil.which("bcftools"), reason="bcftools is not installed")
def test_every_coding_snv_agrees_with_bcftools(project, segment):
    bases, positions = segment
    lines = [
        f"3 {pos} . {bases[pos - 1]} {alt} . PASS ." for pos in positions for alt in "ACGT" if alt != bases[pos - 1]
    ]
    project.add("raw.vcf", vcf(*lines).replace("chr1,length=248956422", "3")).build()
    command = ["bcftools", "csq", "--local-csq", "-f", "g.fa", "-g", "g.gff3", "raw.vcf"]
    annotated = subprocess.run(command, cwd=project.folder, capture_output=True, text=True, check=True).stdout
    expected = {}
    for cells in (line.split("\t") for line in annotated.splitlines() if line[0] != "#"):
        for entry in (text.split("|") for text in cells[7].removeprefix("BCSQ=").split(",")):
            if len(entry) > 5 and entry[5]:
                old, _, new = entry[5].partition(">")
                term = next(term for term in entry[0].split("&") if term != "splice_region")
                expected[f"3:{cells[1]}:{cells[3]}:{cells[4]}", entry[2]] = (
                    entry[1],
                    term,
                    old[-1] + old[:-1] + (new[-1:] or "="),
                )
    ours = """select (variant_id, transcript), (gene, replace(consequence, '_variant', ''), protein_change)
        from consequences where protein_change is not null"""
    found = dict(project.rows(ours))
    assert len(expected) > 20_000
    # One transcript's ATG is split by an intron. bcftools takes a change of its G for missense; it loses the start.
    differences = {
        (key[0].rsplit(":", 1)[0], found.get(key)) for key, value in expected.items() if found.get(key) != value
    }
    assert differences <= {("3:168723:C", ("KCNMB3", "start_lost", "M1I"))}


def test_simulated_passengers_follow_the_spectrum(project, segment):
    bases, positions = segment
    at_cpg = [pos for pos in positions if bases[pos - 1 : pos + 1] == "CG"]
    project.add("x.maf", maf(*[("s", 3, pos, "C", "T", "G", "Silent", "", 37) for pos in at_cpg]))
    project.add("own.csv", "gene,protein_change,label\nPIK3CA,R88Q,1\nPIK3CA,A9C,0\n").build()
    drawn = project.rows("select gene, protein_change, variant_id from synth_variants order by all")
    places = [variant_id.split(":") for *_, variant_id in drawn]
    kinds = Counter(bases[int(pos) - 1 - (ref == "G") :][:2] + ref + alt for _, pos, ref, alt in places)
    assert set(kinds) == {"CGCT", "CGGA"}
    assert (len(drawn), {gene for gene, *_ in drawn}) == (25, {"PIK3CA"})
    assert "R88Q" not in [change for _, change, _ in drawn]
    assert project.build().rows("from synth_variants order by all") == drawn
    assert project.build(train={"seed": 1}).rows("from synth_variants order by all") != drawn
