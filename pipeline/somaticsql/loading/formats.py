"""The formats that can be read: how each is recognised, and which SQL reads it.

To add a format, add an entry to FORMATS. Column names are matched without regard
to letter case, spaces or punctuation; the first that a file has is used.
"""

from dataclasses import dataclass, field, replace

Fields = dict[str, list[str]]


def _fields(**names: str) -> Fields:
    return {name: spellings.split() for name, spellings in names.items()}


@dataclass(frozen=True)
class Format:
    name: str
    kind: str  # what the file holds; the SQL models pick their rows by it
    fields: Fields
    required: tuple[str, ...]  # "a|b" is met by either
    marks: tuple[str, ...] = ()  # columns, any of which tells this format from a more general one
    reader: str = "table"  # a file in sql/readers
    is_implied: bool = True  # False for a format that only a setting or the rows themselves tell
    defaults: dict[str, str] = field(default_factory=dict)  # settings that hold for every such file


ALLELE = _fields(
    chrom="Chromosome chrom chr chromosome_name contig seqnames",
    pos="Start_Position pos position start chromosome_start genome_start start_pos pos(1-based)",
    ref="Reference_Allele ref ref_allele reference ref_base reference_genome_allele genomic_wt_allele "
    "reference_nucleotide",
    alt="Tumor_Seq_Allele2 alt alt_allele alternate alt_base mutated_to_allele genomic_mut_allele "
    "alternate_allele alternative_allele variant_allele tumor_allele mutant_allele mut alternate_nucleotide",
    build="NCBI_Build build genome_build assembly assembly_version genome_assembly genome",
)
GENE = _fields(
    gene="Hugo_Symbol gene_symbol symbol gene_name gene hgnc_symbol gene.refGene gene_affected main_gene_name"
)
PROTEIN_CHANGE = _fields(
    protein_change="HGVSp_Short protein_change amino_acid_change aa_change mutation_aa aa_mutation "
    "protein_variant HGVSp mutation variant substitution"
)
SAMPLE = _fields(
    sample="Tumor_Sample_Barcode sample_id sample icgc_sample_id cosmic_sample_id sample_name sample_barcode "
    "tumor_sample tumour_sample tumor_sample_id tumour_sample_id sample_identifier tumor_id tumour_id specimen_id",
    donor="donor_id donor icgc_donor_id patient_id patient individual_id bcr_patient_barcode patient_identifier "
    "participant_id subject_id case_submitter_id participant subject individual case_id case",
    cancer_type="cancer_type tumor_type tumour_type cancer_code",
)
VARIANT = {
    **ALLELE,
    **GENE,
    **PROTEIN_CHANGE,
    **SAMPLE,
    **_fields(
        other_alt="Tumor_Seq_Allele1",
        classification="Variant_Classification",
        consequence="Consequence One_Consequence consequence_type mutation_description effect sequence_ontology",
        transcript="Transcript_ID transcript Annotation_Transcript transcript_affected transcript_accession",
        canonical="CANONICAL",
        mane="MANE MANE_SELECT",
        context="CONTEXT ref_context",
        filter="FILTER",
        status="Mutation_Status mutation_somatic_status somatic_status",
        vaf="vaf t_vaf tumor_vaf tumor_f af",
        alt_reads="t_alt_count mutant_allele_read_count",
        ref_reads="t_ref_count",
        depth="t_depth total_read_count",
        project="project_code cosmic_phenotype_id",
        n_donors="n_donors donor_count donors affected_donors sample_count n_samples count recurrence "
        "patient_count n_patients case_count n_cases occurrences",
        n_profiled="n_profiled tested_donors",
    ),
}
KEYED = {
    **ALLELE,
    **GENE,
    **PROTEIN_CHANGE,
    **_fields(
        uniprot="uniprot_id uniprot uniprot_acc swiss_prot_ac",
        old_residue="reference_amino_acid aaref wt_aa ref_aa",
        new_residue="alternate_amino_acid aaalt mut_aa alt_aa",
        residue="amino_acid_position aapos aa_pos",
        gdna="gdna",
        label="label binary_label is_driver driver class variant_category",
        origin="context",
        disease="disease_name",
        predictor="predictor score_source method tool model algorithm score_name",
        score="rank_score score value raw_score",
    ),
}
KEY = ("pos|protein_change|residue",)
POSITION = ("chrom", "pos", "ref", "alt|other_alt")
VCF = _fields(chrom="CHROM", pos="POS", id="ID", ref="REF", alt="ALT", qual="QUAL", filter="FILTER", info="INFO")


def _variant_table(name: str, *marks: str, **defaults: str) -> Format:
    return Format(name, "variants", VARIANT, POSITION, marks, "variant_table", defaults=defaults)


# The most particular first.
FORMATS = {
    format.name: format
    for format in [
        Format("vcf", "variants", VCF, tuple(VCF), reader="vcf"),
        Format("icgc_vcf", "variants", VCF, tuple(VCF), reader="icgc_vcf"),  # told from "vcf" by its INFO lines
        _variant_table("icgc_tsv", "icgc_mutation_id"),
        _variant_table("cosmic", "genomic_wt_allele"),
        _variant_table("candrivr_matrix", "driver_stat", build="GRCh38", consequence="missense_variant"),
        # In GDC's MAFs case_id is a UUID, which no other source shares.
        replace(
            _variant_table("maf", "Tumor_Seq_Allele2", "Tumor_Seq_Allele1", "Variant_Classification"),
            fields=VARIANT | {"donor": [name for name in SAMPLE["donor"] if name != "case_id"]},
        ),
        Format(
            "cgi",
            "labels",
            KEYED | _fields(protein_change="protein", ref=""),
            ("gene", "gdna", "protein_change", "origin"),
            ("gdna",),
            "keyed",
            defaults={"build": "GRCh37"},
        ),
        Format("humsavar", "labels", KEYED, ("gene", "label", "protein_change", "disease"), ("FTId",), "keyed"),
        Format("dbnsfp", "scores", KEYED, KEY, ("aaref",), "keyed", defaults={"build": "GRCh38"}),
        Format("alphamissense", "scores", KEYED, KEY, ("am_pathogenicity",), "keyed"),
        Format("opencravat", "scores", KEYED, KEY, ("Ref_Base",), "keyed", defaults={"build": "GRCh38"}),
        Format("labels", "labels", KEYED, ("label", *KEY), reader="keyed"),
        _variant_table("variant_table"),
        Format("scores", "scores", KEYED, KEY, reader="keyed", is_implied=False),
        Format("variant_genes", "variant_genes", KEYED, ("gene", *KEY), reader="keyed", is_implied=False),
        Format(
            "hgnc",
            "gene_names",
            _fields(
                gene="symbol approved_symbol",
                previous="prev_symbol previous_symbols",
                aliases="alias_symbol alias_symbols",
                ensembl_id="ensembl_gene_id",
                uniprot_ids="uniprot_ids",
                status="status",
            ),
            ("gene", "previous"),
        ),
        Format(
            "cosmic_samples",
            "cosmic_samples",
            _fields(
                sample="cosmic_sample_id",
                donor="individual_id",
                project="cosmic_phenotype_id",
                genome_screen="whole_genome_screen",
                exome_screen="whole_exome_screen",
            ),
            ("sample", "donor", "project"),
        ),
        Format(
            "cosmic_classification",
            "cosmic_classification",
            _fields(project="cosmic_phenotype_id", site="primary_site", histology="primary_histology"),
            ("project", "site", "histology"),
        ),
        Format(
            "sample_sheet",
            "samples",
            {
                **SAMPLE,
                **_fields(
                    file="file file_name path vcf maf",
                    panel="panel gene_panel panel_id seq_assay_id",
                    role="role tissue_type sample_type tumor_normal",
                    matrix_panel="mutations",
                ),
            },
            ("sample|donor",),
        ),
        Format("clinical", "clinical", SAMPLE, ("sample|donor",)),
        Format("predictor_names", "predictor_names", _fields(code="code", name="name"), ("code", "name")),
        Format(
            "gene_clusters",
            "clusters",
            GENE | _fields(cluster="cluster cluster_id family"),
            ("gene", "cluster"),
        ),
        Format(
            "domains",
            "domains",
            GENE | _fields(domain="domain domain_name", start="start aa_start", end="end aa_end stop"),
            ("gene", "domain", "start", "end"),
        ),
        Format(
            "gene_panel",
            "panels",
            {**GENE, **_fields(panel="panel panel_id seq_assay_id")},
            ("gene", "panel"),
        ),
        Format("gene_list", "genes", {**GENE, "role": ["role", "role_in_cancer"]}, ("gene",)),
        Format("cbioportal_panel", "panels", _fields(text="text"), ()),
    ]
}
