-- Each loaded predictor's score for each label. One row per predictor and label that it scores.
--
-- A label is matched by its genomic allele where both sides have one, and else by gene and protein change,
-- wild-type residue included. Of several matches, the worst score is taken.
-- schema: internal
-- materialized: table
with matches as (
    select scores.predictor, labelled_alleles.label_id, scores.score, true as is_by_allele
    from scores
    inner join internal.labelled_alleles using (variant_id)
    union all
    select changes.predictor, labelled.label_id, changes.score, false as is_by_allele
    from (select predictor, gene, unnest(protein_changes) as protein_change, score from scores) as changes
    inner join (select distinct label_id, gene, protein_change from benchmark_variants) as labelled
        using (gene, protein_change)
)

select
    predictor,
    label_id,
    coalesce(max(score) filter (where is_by_allele), max(score)) as score,
    bool_or(is_by_allele) as is_by_allele
from matches
where isfinite(score)
group by predictor, label_id
