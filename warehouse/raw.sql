-- The sample sheets, gene lists, labels and other tables that were read. One row per file.
-- load_key is a digest of all that decides the file's rows. file_id follows from it, so it never changes.
-- n_lines counts the lines below the header from the file's bytes, and n_not_stored those that `keep` let go.
create table raw.table_files (
    file_id integer,
    source varchar,
    file varchar,
    format varchar,
    kind varchar,
    sha256 varchar,
    load_key varchar,
    n_bytes bigint,
    n_lines bigint,
    n_not_stored bigint,
    columns varchar[],
    dataset varchar,
    cancer_type varchar,
    allow_rejected integer,
    build varchar,
    warehouse_build varchar,
    keep varchar
);

-- The files of predictors' scores. One row per file, with the columns of table_files and these.
create table raw.score_files as
select
    *,
    null::struct(predictor varchar, position integer, verdict integer)[] as score_columns,
    null::varchar[] as lower_is_worse,
    null::boolean as is_ranked
from raw.table_files;

-- The files of variants, with what their headers say. One row per file, with the columns of table_files and these.
create table raw.variant_files as
select
    *,
    null::varchar as preamble,
    null::varchar as panel,
    null::boolean as is_build_declared,
    null::varchar as assay,
    null::varchar[] as accept_filters,
    null::boolean as is_aggregated,
    null::varchar as default_sample,
    null::varchar as default_consequence,
    null::varchar as caller,
    null::varchar as caller_claims,
    null::boolean as is_unfiltered,
    null::integer as mitochondrial_length,
    null::struct(name varchar, position integer, donor varchar, normals integer[], cancer_type varchar)[] as tumours,
    null::varchar[] as normals,
    null::varchar as donor,
    null::varchar as sample_column,
    null::boolean as ignores_samples,
    null::varchar as vaf_source,
    null::boolean as is_vaf_percent,
    null::varchar as annotator,
    null::varchar as annotation_tag,
    null::struct(
        allele integer, allele_number integer, dna_change integer, terms integer, gene integer,
        transcript integer, protein_change integer, residue integer, amino_acids integer,
        codons integer, biotype integer, canonical integer, mane integer, layout varchar
    ) as subfields
from raw.table_files;

-- The sources' files that were not loaded, such as copy number and indexes. One row per file.
-- subject: sources
create table main.passed_over_files (
    source varchar,
    file varchar,
    reason varchar
);

-- What the variant files say. One row per line, allele, and sample or project; every line has at least one.
-- Rows that hold no usable variant have a skip_reason or a fault, and no variant_id.
-- Of the rows for one line and allele, the first carrier's has the text.
create table raw.records (
    file_id integer,
    line bigint,
    part integer,
    is_first_carrier boolean using compression uncompressed,
    variant_id varchar using compression uncompressed,
    chrom varchar,
    pos integer using compression uncompressed,
    ref varchar,
    alt varchar,
    source_variant varchar,
    sample varchar,
    donor varchar,
    cancer_type varchar,
    project varchar,
    panel varchar,
    n_donors integer,
    n_profiled integer,
    filter varchar,
    verdict varchar,
    is_somatic boolean using compression uncompressed,
    is_pass boolean using compression uncompressed,
    is_ref_mismatch boolean using compression uncompressed,
    vaf float using compression uncompressed,
    alt_reads integer,
    unscaled_vaf float,
    unreadable_vaf varchar,
    gene varchar,
    transcript varchar,
    is_canonical boolean using compression uncompressed,
    consequence so_term using compression uncompressed,
    terms varchar,
    protein_change varchar using compression uncompressed,
    source_protein_change varchar using compression uncompressed,
    codons varchar using compression uncompressed,
    is_on_doubtful_transcript boolean using compression uncompressed,
    context varchar using compression uncompressed,
    allele_keys varchar[],
    is_annotated_here boolean using compression uncompressed,
    is_unread boolean using compression uncompressed,
    skip_reason varchar,
    fault varchar,
    text varchar using compression zstd
);

-- What the files of table_files say. One row per line.
create table raw.table_lines (
    file_id integer,
    line bigint,
    fields map(varchar, varchar),
    variant_id varchar,
    gene varchar,
    protein_changes varchar[],
    source_protein_change varchar,
    skip_reason varchar,
    fault varchar,
    text varchar using compression zstd
);

-- The lines of score files that a label or a loaded variant needs, and the malformed ones. One row per line.
create table raw.score_lines (
    file_id integer,
    line bigint,
    variant_id varchar,
    gene varchar,
    protein_changes varchar[],
    scores struct(predictor varchar, lowest double, highest double)[],
    skip_reason varchar,
    fault varchar,
    text varchar
);

-- The coding reference: the gene model's coding transcripts, with their bases. One row per transcript.
-- A gene's main one is its MANE Select, else its canonical, else its longest. coding_sequence ends in the stop codon, and
-- begins with N where its start is unknown. Exons are in the order of translation, each with the ten bases on either side.
create table raw.coding_transcripts (
    number integer,
    transcript varchar,
    gene varchar,
    chrom varchar,
    first_pos integer,
    last_pos integer,
    is_reverse boolean,
    is_main boolean,
    is_canonical boolean,
    has_start boolean,
    coding_sequence varchar using compression uncompressed,
    exons struct(
        first_pos integer, last_pos integer, cds_offset integer, has_acceptor boolean, has_donor boolean,
        bases_before varchar, bases_after varchar
    )[]
);

-- sql/load/usual_numbering.toml. One row per build and way of naming a gene: symbol, former symbol, or Swiss-Prot's entry.
create table raw.usual_numbering (
    written varchar,
    build varchar,
    gene varchar,
    former_symbol varchar,
    why varchar,
    usual struct(
        transcript varchar, chrom varchar, first_pos integer, last_pos integer, is_reverse boolean,
        first_residue integer, shifts integer[], exons struct(first_pos integer, last_pos integer, cds_offset integer)[],
        swissprot struct(accession varchar, shift integer, from_residue integer)
    )
);

-- The sequences of the `proteins` file. One row per entry.
create table raw.proteins (
    accession varchar,
    gene varchar,
    sequence varchar using compression zstd
);

-- The chain file's aligned blocks, 0-based and half-open, less the stretches that map twice.
-- One row per block and 65,536-base bin that it touches, so that liftover can join on equality.
create table raw.chain_blocks (
    from_build varchar,
    from_chrom varchar,
    from_size bigint,
    bin integer,
    from_start bigint,
    from_end bigint,
    to_chrom varchar,
    to_size bigint,
    shift bigint,
    strand varchar
);
