-- What each variant does to each transcript that a source names. One row per variant and transcript.
--
-- Where sources disagree about a transcript, the most severe consequence is shown.
select
    variant_id,
    transcript,
    arg_min(gene, (consequence, gene)) as gene,
    min(consequence)::varchar as consequence,
    arg_min(protein_change, (consequence, protein_change)) as protein_change,
    list_sort(list_distinct(flatten(list(terms))))::varchar[] as terms
from internal.transcript_effects
group by variant_id, transcript
