"""The public resources and data sets that `fetch` knows."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from somaticsql.errors import InputError, suggestion
from somaticsql.features.tracks import CONSERVATION, MAPPABILITY

GITHUB = "https://raw.githubusercontent.com"
UCSC = "https://hgdownload.soe.ucsc.edu"
UNIPROT = "https://ftp.uniprot.org/pub/databases/uniprot/current_release/knowledgebase"
UCSC_TERMS = "UCSC Genome Browser data, free to use"
STUDY_PREFIX = "cbioportal:"


@dataclass(frozen=True)
class Offer:
    name: str
    what: str
    size: str
    terms: str
    url: str
    setting: str = "source"  # a key of [resources], "tracks" or "source"
    sha256: str | None = None  # where the address is of one fixed file, and we have seen it
    member: str | None = None  # the end of the name of the file that is wanted from an archive
    source: dict[str, str] = field(default_factory=dict)  # settings of its [[source]]


_OFFERS = [
    Offer(
        "dna_shape",
        "DNAshapeR's pentamer table",
        "240 kB",
        "GPL-2",
        f"{GITHUB}/TsuPeiChiu/DNAshapeR/6c98d645f0dd4d81442196c097ed3f76aacb98b3/inst/extdata/QueryTable.dat",
        "dna_shape",
        "1f7905b5101e152be9cc905e6c07db0bc0056edc67e4383a86af91063f7e51c3",
    ),
    Offer(
        "dinucleotides",
        "DiProDB's dinucleotide properties",
        "12 kB",
        "GPL-3",
        f"{GITHUB}/amyfrancis97/DrivR-Base/33c0be3409476dbf6c0d20d841373715cb4d7e97"
        "/FG3_dinucleotide_properties/dinucleotidePropertyTable.csv",
        "dinucleotides",
        "f3f84cc95e1cbb8390135b281d05953c7c4950ae343d07dca9242dcfaddd39ed",
    ),
    Offer(
        "chain",
        "Ensembl's chain from GRCh37 to GRCh38",
        "300 kB",
        "Ensembl, no restriction",
        "https://ftp.ensembl.org/pub/assembly_mapping/homo_sapiens/GRCh37_to_GRCh38.chain.gz",
        "chain",
    ),
    Offer(
        "hgnc",
        "HGNC's gene symbols",
        "17 MB",
        "see genenames.org",
        "https://storage.googleapis.com/public-download-files/hgnc/tsv/tsv/hgnc_complete_set.txt",
        "gene_names",
    ),
    Offer("humsavar", "UniProt's germline variants", "9 MB", "CC BY 4.0", f"{UNIPROT}/variants/humsavar.txt"),
    Offer(
        "cgi",
        "CGI's validated oncogenic mutations",
        "2 MB",
        "see cancergenomeinterpreter.org",
        "https://www.cancergenomeinterpreter.org/data/mutations/catalog_of_validated_oncogenic_mutations_20180116.zip",
        member="catalog_of_validated_oncogenic_mutations.tsv",
    ),
    Offer(
        "proteins",
        "UniProt's human proteome",
        "8 MB",
        "CC BY 4.0",
        f"{UNIPROT}/reference_proteomes/Eukaryota/UP000005640/UP000005640_9606.fasta.gz",
        "proteins",
    ),
    *(
        Offer(
            name,
            f"The genome, {build}",
            "800 MB",
            UCSC_TERMS,
            f"{UCSC}/goldenPath/{name}/bigZips/{name}.2bit",
            "genome",
        )
        for name, build in [("hg38", "GRCh38"), ("hg19", "GRCh37")]
    ),
    Offer(
        "mane",
        "MANE 1.4 transcripts, GRCh38",
        "9 MB",
        "NCBI and EMBL-EBI, free to use",
        "https://ftp.ncbi.nlm.nih.gov/refseq/MANE/MANE_human/release_1.4/MANE.GRCh38.v1.4.ensembl_genomic.gtf.gz",
        "gene_model",
    ),
    Offer(
        "alphamissense",
        "AlphaMissense scores, GRCh38",
        "640 MB",
        "CC BY-NC-SA 4.0",
        "https://zenodo.org/records/8208688/files/AlphaMissense_hg38.tsv.gz",
    ),
    Offer(
        "mc3",
        "TCGA's MC3 calls, all cancer types, GRCh37",
        "750 MB",
        "TCGA open access",
        "https://api.gdc.cancer.gov/data/1c8cfe5f-e52d-41ba-94da-f15ea1337efc",
        source={"build": "GRCh37", "dataset": "mc3", "cancer_type": "TCGA"},
    ),
    *(
        Offer(
            name,
            "Conservation, GRCh38",
            "4-12 GB",
            UCSC_TERMS,
            f"{UCSC}/goldenPath/hg38/{name}/hg38.{name}.bw",
            "tracks",
        )
        for name in CONSERVATION
    ),
    *(
        Offer(
            name,
            "Mappability, GRCh38",
            "1-2 GB",
            UCSC_TERMS,
            f"{UCSC}/gbdb/hg38/hoffmanMappability/{re.sub('(?=[UB])', '.', name)}.MultiTrackMappability.bw",
            "tracks",
        )
        for name in MAPPABILITY
    ),
]
OFFERS = {offer.name: offer for offer in _OFFERS}
SETS = {
    "starter": ["dna_shape", "dinucleotides", "chain", "hgnc", "humsavar", "cgi", "proteins"],
    "reference": ["hg38", "mane"],
}


def _study(name: str) -> Offer:
    study = name.removeprefix(STUDY_PREFIX)
    if not study.replace("_", "").isalnum():
        raise InputError(f"'{study}' is not the id of a cBioPortal study, such as skcm_ucla_2016.")
    return Offer(
        name,
        "A whole cBioPortal study",
        "varies",
        "ODbL, unless the study says otherwise",
        f"https://datahub.assets.cbioportal.org/{study}.tar.gz",
        source={"name": study, "dataset": study},
    )


def find_offers(names: Iterable[str]) -> list[Offer]:
    """The offers of these names and sets; all of them for none."""
    found = []
    for name in dict.fromkeys(member for asked in names for member in SETS.get(asked, [asked])):
        if name not in OFFERS and not name.startswith(STUDY_PREFIX):
            raise InputError(f"Nothing to fetch is named '{name}'. {suggestion(name, [*SETS, *OFFERS])}")
        found.append(OFFERS.get(name) or _study(name))
    return found or [*OFFERS.values(), _study(f"{STUDY_PREFIX}STUDY")]
