-- The 20 most mutated genes. Donors are sorted by which of those they have, and thinned evenly to at most 300.
with mutated as materialized (
    select gene, donor_id, count(*) as n_calls, min(consequence) as consequence from cohort_calls
    where cohort = $cohort and dataset = $dataset and is_non_silent(consequence) and gene is not null
    group by gene, donor_id
),

members as (
    select donor_id, panels from cohort_donors
    where cohort = $cohort and dataset = $dataset
),

genes as (
    select gene, count(*) as n_donors, row_number() over (order by count(*) desc, gene asc) as gene_rank from mutated
    group by gene
    qualify gene_rank <= 20
),

states as (
    select genes.*, members.donor_id, mutated.n_calls, mutated.consequence from genes
    cross join members
    left join mutated using (gene, donor_id)
    left join internal.gene_panels using (gene)
    where internal.is_profiled(members.panels, gene, gene_panels.panels)
),

placed as (
    select
        donor_id,
        row_number()
            over (
                order by sum((n_calls > 0)::integer << (20 - gene_rank)) desc nulls last, md5(donor_id) asc
            )
        - 1 as place,
        ceil(count(*) over () / 300)::integer as step
    from states
    group by donor_id
),

labelled as (
    select *, count(*) over (partition by gene) as n_profiled from states
)

select
    labelled.gene,
    labelled.gene_rank,
    labelled.n_donors,
    labelled.n_profiled,
    format(
        '{}  {:,}/{:,} ({:.0f}%)',
        labelled.gene,
        labelled.n_donors,
        labelled.n_profiled,
        100 * labelled.n_donors / labelled.n_profiled
    ) as label,
    labelled.donor_id,
    placed.place // placed.step as place,
    max(placed.place // placed.step) over () + 1 as n_places,
    case
        when labelled.n_calls > 1 then 'several'
        when labelled.consequence = 'missense_variant' then 'missense'
        when labelled.consequence <= 'splice_site_variant'::so_term then 'splice site'
        when labelled.consequence <= 'frameshift_variant'::so_term then 'truncating'
        when labelled.consequence is not null then 'in-frame or other'
    end as class
from labelled
inner join placed using (donor_id)
where placed.place % placed.step = 0
qualify class is not null or row_number() over (partition by labelled.gene order by placed.place) = 1
order by labelled.gene_rank, place
