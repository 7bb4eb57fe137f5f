"""Our annotation beside `bcftools csq` and the GDC's VEP, on all of the real chromosome 18."""

import gzip
import random
import re
import shutil
import subprocess
from collections import Counter, defaultdict
from typing import NamedTuple

import pytest
from Bio.Seq import reverse_complement, translate

import somaticsql
from support import Workspace, shared, tsv

pytestmark = pytest.mark.skipif(not shutil.which("bcftools"), reason="bcftools is not installed")
BY_SEVERITY = [
    *["splice_acceptor", "splice_donor", "start_lost", "frameshift", "stop_gained", "stop_lost", "inframe_insertion"],
    *["inframe_deletion", "missense", "stop_retained", "synonymous", "coding_sequence"],
]


class Effect(NamedTuple):
    change: tuple[int, str, str]  # as a VCF has it, moved left
    transcript: str
    term: str | None
    name: str | None
    their_terms: set[str]
    their_name: str
    by_vep: tuple[str, str] | None  # the transcript and the name, for TCGA's calls


def mane_lines():
    with gzip.open(shared("reference/GRCh38.chr18.gencode.gtf.gz"), "rt") as file:
        return [line.split("\t") for line in file if "MANE_Select" in line and line[0] != "#"]


def as_gff3(rows):
    """bcftools 1.16 reads only Ensembl's GFF3, in which the stop codon is part of the CDS."""
    lines, stops = [], [row for row in rows if row[2] == "stop_codon"]
    for row in rows:
        name, gene = (re.search(f'{key} "(.*?)"', row[8])[1] for key in ("transcript_id", "gene_name"))
        if row[2] == "transcript":
            lines.append([*row[:2], "gene", *row[3:8], f"ID=gene:{gene};Name={gene};biotype=protein_coding"])
            lines.append(
                [*row[:2], "mRNA", *row[3:8], f"ID=transcript:{name};Parent=gene:{gene};biotype=protein_coding"]
            )
        elif row[2] in ("exon", "CDS"):
            first, last = int(row[3]), int(row[4])
            for stop in (stop for stop in stops if name in stop[8] and row[2] == "CDS"):
                if int(stop[3]) == last + 1 or int(stop[4]) == first - 1:
                    first, last = min(first, int(stop[3])), max(last, int(stop[4]))
            lines.append([*row[:3], first, last, *row[5:8], f"Parent=transcript:{name}"])
    return "##gff-version 3\n" + tsv(*lines)


def drawn_changes(bases, rows, n_changes):
    """SIMULATED MNVs, insertions, deletions and replacements, half of them at an exon's edge."""
    draw, exons = random.Random(18), [(int(row[3]), int(row[4])) for row in rows if row[2] == "CDS"]
    for _ in range(n_changes):
        first, last = draw.choice(exons)
        pos = draw.choice([draw.randint(first, last), draw.choice([first, last]) + draw.randint(-8, 5)])
        n_gone, n_added = draw.choice([(2, 2), (3, 3), (0, 1), (0, 3), (0, 6), (1, 0), (2, 0), (3, 0), (12, 0), (5, 2)])
        added = "".join(draw.choices("ACGT", k=n_added))
        if n_gone and n_added:
            yield pos, bases[pos - 1 : pos - 1 + n_gone], added
        else:
            yield pos, bases[pos - 1 : pos + n_gone], bases[pos - 1] + added


def tcga_calls(bases):
    for path in sorted(shared("tcga_gdc").glob("*.maf.gz")):
        with gzip.open(path, "rt") as file:
            for row in (line.split("\t") for line in file if "\tchr18\t" in line):
                pos, ref, alt = int(row[3]) - (row[10] == "-"), row[8].strip("-"), row[10].strip("-")
                anchor = "" if ref and alt else bases[pos - 1]
                yield (pos, anchor + ref, anchor + alt), (row[15], row[14])


@pytest.fixture(scope="module")
def compared(tmp_path_factory):
    """The chromosome, each MANE transcript's strand and coding pieces, and each allele's effect on them."""
    project, rows = Workspace(tmp_path_factory.mktemp("chr18")), mane_lines()
    genome = shared("reference/GRCh38.chr18.fa.gz")
    text = gzip.decompress(genome.read_bytes()).decode()
    bases = text.partition("\n")[2].replace("\n", "").upper()
    project.write("g.fa", text)
    project.write("g.gff3", as_gff3(rows))
    by_vep = dict(tcga_calls(bases))
    changes = sorted({*by_vep, *(one for one in drawn_changes(bases, rows, 30_000) if one[1] != one[2])})
    header = (
        "##fileformat=VCFv4.2\n##contig=<ID=chr18,length=80373285>\n#CHROM\tPOS\tID\tREF\tALT\tQUAL\tFILTER\tINFO\n"
    )
    project.add(
        "v.vcf",
        header + tsv(*(["chr18", pos, n, *rest, ".", "PASS", "."] for n, (pos, *rest) in enumerate(changes))),
        build="GRCh38",
    )
    project.build(resources={"genome": genome, "gene_model": shared("reference/GRCh38.chr18.gencode.gtf.gz")})
    command = "bcftools norm -f g.fa v.vcf | bcftools sort | bcftools csq --local-csq -f g.fa -g g.gff3"
    annotated = subprocess.run(
        command, shell=True, cwd=project.folder, capture_output=True, text=True, check=True
    ).stdout
    theirs, moved = {}, {}
    for cells in (line.split("\t") for line in annotated.splitlines() if line[0] != "#"):
        moved[int(cells[2])] = (int(cells[1]), cells[3], cells[4])
        for entry in (text.split("|") for text in cells[7].removeprefix("BCSQ=").split(",") if text.count("|") > 2):
            terms, change = theirs.get((int(cells[2]), entry[2]), (set(), ""))
            theirs[int(cells[2]), entry[2]] = (terms | set(entry[0].split("&")), change or "".join(entry[5:6]))
    with somaticsql.connect(project.folder) as db:
        ours = dict(
            db.sql("""select (line::integer - 4, effects.transcript), (effects.consequence, effects.protein_change)
            from consequences as effects join raw.records using (variant_id)
            where effects.transcript in (select transcript from coding_genes)""").fetchall()
        )
    pieces = defaultdict(list)
    for row in (row for row in rows if row[2] in ("CDS", "stop_codon")):
        pieces[re.search('transcript_id "(.*?)"', row[8])[1]].append((int(row[3]), int(row[4]), row[6]))
    effects = [
        Effect(
            moved[n],
            name,
            *ours.get((n, name), (None, None)),
            *theirs.get((n, name), (set(), "")),
            by_vep.get(changes[n]),
        )
        for n, name in sorted(ours.keys() | theirs.keys())
        if name in pieces
    ]
    return bases, {name: sorted(own) for name, own in pieces.items()}, effects


def kind_of_difference(effect, pieces):
    (pos, ref, alt), terms = effect.change, effect.their_terms
    term = (effect.term or "").removesuffix("_variant").replace("splice_region", "")
    if term == next((one for one in BY_SEVERITY if one in terms), ""):
        return "none"
    if term in terms or (term == "stop_gained" and effect.their_name.endswith("*")):
        return "bcftools has our term among others, or our stop in its residues"
    if term == "stop_gained" and "splice_region" in terms and effect.their_name[-1:] in ("", "?"):
        return "an indel near an exon's edge that makes a stop, which bcftools does not translate"
    if term in ("start_lost", "stop_lost") and terms <= {"coding_sequence"}:
        return "a deletion into the start or stop codon, of which bcftools says only that it is coding"
    if len(ref) != len(alt) and ref[0] != alt[0]:
        return "a replacement with no shared first base, which bcftools misreads"
    if len(ref) == 1 and pos in [last for _, last, _ in pieces]:
        return "an insertion at an exon's edge, which leaves the splice site whole"
    if "start_lost" in terms and effect.name and not effect.name.startswith("M1?"):
        return "an indel right after the start codon, which leaves it whole"
    if "start_retained" in terms:
        return "a deletion in the start codon that the bases before it make good, which we miss"
    if not term and not pieces[0][0] <= pos <= pieces[-1][1]:
        return "a splice site beside an untranslated exon, which we do not annotate"
    return f"unexplained: {effect}"


def test_consequences_agree_with_bcftools(compared):
    _, pieces, effects = compared
    kinds = Counter((kind_of_difference(one, pieces[one.transcript]), bool(one.by_vep)) for one in effects)
    assert not [kind for kind, _ in kinds if kind.startswith("unexplained")]
    assert kinds["none", True] >= sum(bool(one.by_vep) for one in effects) - 1 > 15_000
    assert kinds["none", False] > 0.975 * sum(not one.by_vep for one in effects) > 25_000


def test_substitutions_have_the_names_that_bcftools_gives(compared):
    named = [
        (one.name, re.fullmatch(r"(\d+)(\D)(?:>\d+(\D))?", one.their_name))
        for one in compared[2]
        if len(one.change[1] + one.change[2]) == 2
    ]
    differing = [(name, found[0]) for name, found in named if found and name != found[2] + found[1] + (found[3] or "=")]
    assert (differing, len(named) > 14_000) == ([], True)


def test_indels_have_the_names_that_vep_gave_at_the_gdc(compared):
    """DSEL's transcript has since got another start, and the GDC names what reaches a start or stop codon otherwise."""
    pairs = [
        (one.name, re.sub(r"[A-Z]fs.*", "fs", one.by_vep[1][2:]))
        for one in compared[2]
        if one.by_vep and one.transcript.startswith(one.by_vep[0]) and len(one.change[1]) != len(one.change[2])
        if one.name
        and re.fullmatch(r"p\.[A-Z]\d+.*(fs|del|dup|ins).*", one.by_vep[1])
        and one.by_vep[0] != "ENST00000310045"
    ]
    assert ([pair for pair in pairs if pair[0] != pair[1]], len(pairs) > 400) == ([], True)


def applied(name, protein):
    """The protein that a name describes. A frameshift's ends before its first changed residue."""
    first, start, last, end, kind, added = re.fullmatch(
        r"(\D)(\d+)(?:_(\D)(\d+))?(delins|del|ins|dup|fs|=|)(.*)", name
    ).groups()
    start, end = int(start), int(end or start)
    assert (protein[start - 1], protein[end - 1]) == (first, last or first)
    before, own, after = protein[: start - 1], protein[start - 1 : end], protein[end:]
    return before + {"fs": "", "ins": own[0] + added + own[1:] + after, "dup": 2 * own + after, "=": own + after}.get(
        kind, added + after
    )


def test_each_name_describes_the_protein_that_the_changed_sequence_gives(compared):
    bases, pieces, effects = compared
    n_checked = 0
    for one in (one for one in effects if one.name and len(one.change[1] + one.change[2]) > 2):
        (pos, ref, alt), own = one.change, pieces[one.transcript]
        old = "".join(bases[first - 1 : last] for first, last, _ in own)
        if one.term in ("start_lost", "stop_lost") or not any(a <= pos and pos + len(ref) - 1 <= b for a, b, _ in own):
            continue
        at = sum(min(last + 1, pos) - first for first, last, _ in own if first <= pos)
        strands = [
            reverse_complement(dna) if own[0][2] == "-" else dna for dna in (old, old[:at] + alt + old[at + len(ref) :])
        ]
        before, after = (translate(dna[: len(dna) // 3 * 3]) for dna in strands)
        if before[0] == "M":
            described = applied(one.name, before)
            if one.name.endswith("fs"):
                assert after.startswith(described) and not after.startswith(before[: len(described) + 1]), one
            else:
                assert described.partition("*")[0] == after.partition("*")[0], one
            n_checked += 1
    assert n_checked > 15_000
