-- Labels that a predictor misses because it has another wild-type residue at that position:
-- most likely it numbers another isoform. One row per predictor and label.
with residues as (
    select distinct predictor, gene, residue_of(change) as residue, left(change, 1) as wild_type
    from (select predictor, gene, unnest(protein_changes) as change from scores) as changes
)

select residues.predictor, labelled.label_id, labelled.gene, labelled.protein_change, min(residues.wild_type) as found
from (select distinct label_id, gene, protein_change from benchmark_variants) as labelled
inner join residues on labelled.gene = residues.gene and residue_of(labelled.protein_change) = residues.residue
anti join
    internal.label_scores
    on residues.predictor = label_scores.predictor and labelled.label_id = label_scores.label_id
group by all
having not bool_or(residues.wild_type = left(labelled.protein_change, 1))
