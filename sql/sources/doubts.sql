-- Whatever a reader should know before trusting the counts. One row per sentence, with the relation that has the rest.
select note, relation from internal.loading_doubts
union all
select format('{:,} lines could not be lifted to the build.', sum(n_lines)::bigint), 'unmapped_variants'
from line_outcomes
where starts_with(reason, 'liftover')
having count(*) > 0
union all
select format('{:,} records have a reference allele that differs from the genome.', count(*)), 'raw.records'
from raw.records
where is_ref_mismatch
having count(*) > 0
union all
select
    format(
        '{:,} of {:,} donors are hypermutated. They count like any other, and lift every long gene.',
        count(*) filter (where is_hypermutated), count(*)
    ),
    'donors'
from donors
having bool_or(is_hypermutated)
union all
select format('Every call of {:,} donors fails its filters. They stay in the denominators.', count(*)), 'donors'
from donors
where is_all_failed
having count(*) > 0
union all
select format('{:,} donors have no cancer type, and count as UNKNOWN.', count(*)), 'donors'
from donors
where cancer_type = 'UNKNOWN'
having count(*) > 0
union all
select format('{:,} donors are in more than one dataset.', count(distinct donor_id)), 'shared_donors'
from shared_donors
having count(*) > 0
union all
select
    format(
        'With no protein change: {} sharing a codon with another, where nothing gives the codon.',
        internal.n_of(count(*), 'SNV')
    ),
    'adjacent_calls'
from internal.paired_calls
where is_same_codon and protein_change is null
having count(*) > 0
union all
select
    format(
        'In no count of protein changes: {} with none, such as those of {}. `gene_model` would name them.',
        internal.n_of(count(*), 'missense record'), any_value(variant_files.source order by variant_files.source)
    ),
    'calls'
from internal.named_records
inner join raw.variant_files using (file_id)
where consequence = 'missense_variant' and protein_change is null and source_protein_change is null and is_pass
having count(*) > 0 and not exists (select 1 from raw.coding_transcripts)
union all
select
    format(
        'Classed as non-coding on a transcript that decays or is not translated, and perhaps coding: {} in {}, '
        || 'such as {}. `gene_model` would settle them.',
        internal.n_of(sum(n_not_coding), 'call'), internal.n_of(count(*), 'gene'),
        arg_max(gene, (gene in (select gene from usual_numbering), n_not_coding, gene))
    ),
    'doubtful_annotations'
from doubtful_annotations
where n_not_coding > 0
having count(*) > 0
union all
select
    format('{:,} gene symbols are unknown or ambiguous, and stay as written.', count(distinct written)),
    'unresolved_genes'
from unresolved_genes
having count(*) > 0
union all
select
    format(
        '{} was read as scores, and no label or variant needs any of them. If it holds calls, set `format`.', source
    ),
    'load_summary'
from load_summary
where format = 'scores'
group by source
having sum(n_loaded) = 0
