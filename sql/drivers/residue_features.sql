-- What the cohorts show at and around the residue of each row of `targets`. No label enters it.
--
-- `expected` spreads a gene's missense donors over its residues by how often each amino acid is hit in all genes,
-- which stands in for the mutability of its codons. An `excess` is the log of observed over expected.
-- takes: targets, protein_calls, isoform_sites, located_targets
with placed as materialized (
    select calls.*, sites.place, right(calls.protein_change, 1) as mutant from protein_calls as calls
    left join isoform_sites as sites
        on
            calls.gene = sites.gene and calls.numbering = sites.numbering
            and residue_of(calls.protein_change) = sites.residue and left(calls.protein_change, 1) = sites.wild_type
),

genes as (
    select
        gene,
        coalesce(sum(n_donors) filter (where consequence = 'missense_variant'), 0) as n_missense,
        coalesce(sum(n_donors) filter (where consequence <= 'frameshift_variant'::so_term), 0) as n_truncating,
        coalesce(sum(n_donors) filter (where consequence = 'synonymous_variant'), 0) as n_silent,
        max(place) as last_place,
        count(consequence) > 0 as has_calls
    from (select distinct gene from targets) as wanted
    left join placed using (gene)
    group by gene
),

by_place as (
    select
        gene,
        place,
        sum(n_donors) filter (where consequence = 'missense_variant') as n_missense,
        count(distinct mutant) filter (where consequence = 'missense_variant') as n_changes,
        count(distinct cancer_type) filter (where consequence = 'missense_variant') as n_types,
        sum(n_donors) filter (where consequence::varchar like '%inframe%') as n_inframe
    from placed
    group by gene, place
),

by_change as (
    select gene, place, mutant, sum(n_donors) as n_same from placed
    where consequence = 'missense_variant'
    group by gene, place, mutant
),

rates as (
    select wild_type, sum(rate) as rate from internal.change_rates
    group by wild_type
),

totals as (
    select gene, sum(rates.rate * (strlen(sequence) - strlen(replace(sequence, rates.wild_type, '')))) as total_rate
    from internal.gene_proteins
    semi join targets using (gene)
    cross join rates
    group by gene
),

lengths as (
    select
        genes.*,
        gene_proteins.sequence,
        coalesce(strlen(gene_proteins.sequence), genes.last_place, 0) as length,
        coalesce(totals.total_rate, length) as total_rate,
        coalesce(tops.n_top, 0) as n_top
    from genes
    left join internal.gene_proteins using (gene)
    left join totals using (gene)
    left join (
        select gene, max(n_missense) as n_top from by_place
        where place is not null
        group by gene
    ) as tops
        using (gene)
),

-- Every position that a target's widest window reaches.
grid as (
    select distinct gene, unnest(range(greatest(place - 40, 1), place + 41)) as place
    from (select distinct gene, place from located_targets) as sites
),

counted as (
    select
        grid.gene,
        grid.place,
        lengths.n_top,
        lengths.n_missense as n_in_gene,
        coalesce(by_place.n_missense, 0)::integer as n,
        coalesce(by_place.n_changes, 0)::integer as n_changes,
        coalesce(by_place.n_types, 0) as n_types,
        coalesce(by_place.n_inframe, 0)::integer as n_inframe,
        coalesce(
            lengths.n_missense * coalesce(rates.rate, 1) * (grid.place <= lengths.length)::integer
            / nullif(lengths.total_rate, 0),
            0
        ) as expected
    from grid
    inner join lengths using (gene)
    left join by_place using (gene, place)
    left join rates on substr(lengths.sequence, grid.place, 1) = rates.wild_type
),

around as (
    select
        gene,
        place,
        n as donors_at_residue,
        n_changes as changes_at_residue,
        n_types as cancer_types_at_residue,
        expected,
        internal.excess(n, expected) as excess_at_residue,
        internal.excess(sum(n) over one - n, sum(expected) over one - expected) as excess_within_1,
        internal.excess(sum(n) over four - n, sum(expected) over four - expected) as excess_within_4,
        internal.excess(sum(n) over twelve, sum(expected) over twelve) as excess_within_12,
        internal.excess(sum(n) over forty, sum(expected) over forty) as excess_within_40,
        internal.excess(sum(n_changes) over four, sum(expected) over four) as changes_within_4,
        internal.excess(sum(n_changes) over twelve, sum(expected) over twelve) as changes_within_12,
        max(n) over four as most_donors_within_4,
        sum(n_inframe) over four as inframe_within_4,
        sum(n_inframe) over twelve as inframe_within_12,
        n / greatest(n_top, 1) as share_of_top_residue,
        n_top / (n_in_gene + 10) as gene_top_share
    from counted
    window
        one as (partition by gene order by place range between 1 preceding and 1 following),
        four as (partition by gene order by place range between 4 preceding and 4 following),
        twelve as (partition by gene order by place range between 12 preceding and 12 following),
        forty as (partition by gene order by place range between 40 preceding and 40 following)
)

select
    located_targets.* exclude (wild_type, mutant),
    genes.has_calls,
    {
        'donors_with_change': coalesce(by_change.n_same, 0),
        'excess_of_change': internal.excess(
            coalesce(by_change.n_same, 0), around.expected * coalesce(change_rates.share, 0)
        ),
        'expected_at_residue': round(around.expected, 6),
        'donors_at_residue': around.donors_at_residue,
        'changes_at_residue': around.changes_at_residue,
        'cancer_types_at_residue': around.cancer_types_at_residue,
        'excess_at_residue': around.excess_at_residue,
        'excess_within_1': around.excess_within_1,
        'excess_within_4': around.excess_within_4,
        'excess_within_12': around.excess_within_12,
        'excess_within_40': around.excess_within_40,
        'changes_within_4': around.changes_within_4,
        'changes_within_12': around.changes_within_12,
        'most_donors_within_4': around.most_donors_within_4,
        'inframe_within_4': around.inframe_within_4,
        'inframe_within_12': around.inframe_within_12,
        'share_of_top_residue': around.share_of_top_residue,
        'gene_top_share': around.gene_top_share,
        'gene_truncating_share': (genes.n_truncating + 1) / (genes.n_truncating + genes.n_missense + 8),
        'gene_missense_ratio': (genes.n_missense + 5) / (genes.n_silent + 2)
    } as cohort
from located_targets
left join genes using (gene)
left join around using (gene, place)
left join by_change using (gene, place, mutant)
left join internal.change_rates using (wild_type, mutant)
