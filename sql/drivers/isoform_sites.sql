-- Where each residue that the calls or the labels of $benchmark name lies on the gene's protein, whichever isoform
-- numbers it. One row per gene of `targets`, numbering, residue and wild type; place is null if it fits nowhere.
--
-- Sites that disagree with the protein vote for the shifts at which they would agree. Each site then takes,
-- of the shifts at which it fits, the one that fits most of its neighbours too.
-- takes: targets, protein_calls
with sites as (
    select distinct gene, numbering, residue_of(protein_change) as residue, left(protein_change, 1) as wild_type
    from (
        select gene, 'labels' as numbering, protein_change from benchmark_variants
        semi join targets using (gene)
        where benchmark = $benchmark and is_missense_change(protein_change)
        union distinct
        select gene, numbering, protein_change from protein_calls
    ) as changes
    where regexp_matches(protein_change, '^[AC-IK-NP-WY]\d')
),

misfits as (
    select sites.*, count(*) over (partition by sites.gene, sites.numbering) as n_misfits from sites
    inner join internal.gene_proteins using (gene)
    where substr(gene_proteins.sequence, sites.residue, 1) != sites.wild_type
),

votes as (
    select misfits.gene, residues.place - misfits.residue as shift, count(*) as n_votes
    from misfits
    inner join (select * from internal.protein_residues semi join targets using (gene)) as residues
        on misfits.gene = residues.gene and misfits.wild_type = residues.amino_acid
    group by misfits.gene, misfits.numbering, misfits.n_misfits, shift
    -- By chance a site fits about one shift in 16; this is far more than any shift gets that way.
    having n_votes >= misfits.n_misfits / 16 + 1.2 * sqrt(misfits.n_misfits) + 1.5
    qualify row_number() over (partition by misfits.gene, misfits.numbering order by n_votes desc, shift asc) <= 4
),

shifts as (
    select gene, shift from votes
    union distinct
    select gene, 0 as shift from sites
    union distinct
    select gene, shift from internal.swissprot_shifts
),

tried as (
    select
        sites.*,
        shifts.shift,
        internal.has_residue(gene_proteins.sequence, sites.residue + shifts.shift, sites.wild_type) as is_fit,
        count_if(is_fit) over (
            partition by sites.gene, sites.numbering, shifts.shift
            order by sites.residue, sites.wild_type rows between 4 preceding and 4 following
        ) as n_near
    from sites
    inner join shifts using (gene)
    left join internal.gene_proteins using (gene)
)

select
    gene,
    numbering,
    residue,
    wild_type,
    residue + arg_max(shift, (n_near, -abs(shift), shift)) filter (where is_fit) as place
from tried
group by gene, numbering, residue, wild_type
