-- What features are computed from, for each row of `selection`. Text is padded to fixed widths, for NumPy.
--
-- A variant that is in no source has what its id, `own_change` and the genome give.
-- `terms` are those of all transcripts on the record's own line, or of its own sample's lines where a
-- format has one line per transcript. Using other donors' records would leak the donor count, which is the label.
-- takes: selection
with own as (
    select selection.variant_id, selection.file_id, records.sample from selection
    inner join raw.records using (file_id, line, variant_id)
    where records.is_first_carrier
),

all_terms as (
    select variant_id, file_id, sample, list_distinct(flatten(list(terms))) as terms
    from internal.transcript_effects as effects
    semi join own
        on
            effects.variant_id = own.variant_id and effects.file_id = own.file_id
            and effects.sample is not distinct from own.sample
    group by variant_id, file_id, sample
)

select
    selection.variant_id,
    coalesce(records.chrom, split_part(selection.variant_id, ':', 1)) as chrom,
    coalesce(records.pos, try_cast(split_part(selection.variant_id, ':', 2) as integer)) as pos,
    coalesce(records.ref, split_part(selection.variant_id, ':', 3)) as ref,
    coalesce(records.alt, split_part(selection.variant_id, ':', 4)) as alt,
    selection.* exclude (variant_id) replace (coalesce(selection.own_change, records.protein_change) as own_change),
    records.gene as own_gene,
    if(regexp_matches(selection.variant_id, ':[ACGT]:[ACGT]$'), replace(right(selection.variant_id, 3), ':', ''), 'NN')
        as snv,
    internal.is_purine(left(snv, 1)) as is_flipped,
    coalesce(
        substr(
            concat('NNNNNNNNNN', regexp_replace(records.context, '[^ACGT]', 'N', 'g'), 'NNNNNNNNNN'),
            strlen(records.context) // 2 + 1,
            21
        ),
        'NNNNNNNNNNNNNNNNNNNNN'
    ) as context,
    internal.residue_pair(coalesce(selection.own_change, records.protein_change)) as residues,
    all_terms.terms,
    string_split(records.text, chr(9)) as cells,
    files.columns
from selection
left join (
    select * from internal.records
    where is_first_carrier
) as records
    using (file_id, line, variant_id)
left join (select file_id, list_transform(columns, lambda name: lower(name)) as columns from raw.variant_files) as files
    using (file_id)
left join all_terms
    on
        selection.variant_id = all_terms.variant_id and selection.file_id = all_terms.file_id
        and records.sample is not distinct from all_terms.sample
