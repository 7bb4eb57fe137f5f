-- The gene model is most likely of another build than the genome. Correct `gene_model` or `genome` under [resources].
select
    format(
        'Only {:,} of the gene model''s {:,} genes begin with ATG on this genome.',
        count_if(starts_with(coding_sequence, 'ATG'))::bigint, count(*)
    ) as fault
from raw.coding_transcripts
where is_main and not starts_with(coding_sequence, 'N')
having count(*) >= 5 and count_if(starts_with(coding_sequence, 'ATG')) < count(*) / 2
