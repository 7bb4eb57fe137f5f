-- Residues at which three donors or more have a missense change or an in-frame indel.
-- One row per dataset, cohort, gene and residue, numbered as the sources do.
with carried as not materialized (
    select dataset, cohort, gene, protein_change, donor_id, 1 as n_donors, consequence from cohort_calls
    union all
    select dataset, unnest(list_distinct([cancer_type, 'PANCAN'])), gene, protein_change, null, n_donors, consequence
    from aggregated_counts
),

in_frame as (
    select *, residue_of(protein_change) as residue from carried
    where consequence between 'inframe_insertion'::so_term and 'missense_variant'::so_term
),

-- Few residues are hit three times; finding them first spares the distinct counts below.
crowded as (
    select * from in_frame
    semi join (
        select hash(dataset, cohort, gene, residue) as place from in_frame
        group by place
        having sum(n_donors) >= 3
    ) as places on hash(in_frame.dataset, in_frame.cohort, in_frame.gene, in_frame.residue) = places.place
),

counted as (
    select
        dataset,
        cohort,
        gene,
        residue,
        (count(distinct donor_id) + coalesce(sum(n_donors) filter (where donor_id is null), 0))::bigint as n_donors,
        list_sort(list(distinct protein_change)) as protein_changes
    from crowded
    where gene is not null and residue is not null
    group by dataset, cohort, gene, residue
)

select counted.*, cohorts.n_unrestricted + coalesce(panel_coverage.n_on_panel, 0) as n_profiled
from counted
inner join cohorts using (dataset, cohort)
left join panel_coverage
    on
        same(counted.dataset, panel_coverage.dataset) and same(counted.cohort, panel_coverage.cohort)
        and same(counted.gene, panel_coverage.gene)
where counted.n_donors >= 3
