-- One model's scores in `scored`, by residue, beside its benchmark's labels.
-- takes: scored
select
    scored.gene,
    $model as model,
    scored.place as residue,
    round(avg(scored.score), 4) as mean_score,
    round(max(scored.score), 4) as top_score,
    count(*) filter (where labelled.is_driver) as n_drivers,
    count(*) filter (where not labelled.is_driver) as n_passengers,
    max(scored.n_donors_at_residue) as n_donors
from scored
left join (
    select * from benchmark_variants
    where benchmark = $benchmark
) as labelled
    using (gene, protein_change)
group by scored.gene, scored.place
