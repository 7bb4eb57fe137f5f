-- Looking up a protein change.

-- A change's name, or only its first residue.
create macro internal.as_asked(change, is_residue) as if(is_residue, regexp_extract(change, '^\D\d+'), change);

-- The amino acid at a residue of a gene, by the gene model or else by `proteins`. It is '' beyond the protein's end.
create macro internal.reference_residue(wanted_gene, wanted_residue) as
coalesce(
    (
        select min('') from raw.usual_numbering
        where
            written = wanted_gene
            and 3 * wanted_residue
            > 3 + usual.exons[-1].cds_offset + usual.exons[-1].last_pos - usual.exons[-1].first_pos
    ),
    (
        select
            case
                when wanted_residue > protein_length + 1 then ''
                else nullif(internal.amino_acid(substr(coding_sequence, 3 * wanted_residue - 2, 3)), 'X')
            end
        from coding_genes
        where gene = wanted_gene and gene not in (select known.written from raw.usual_numbering as known)
    ),
    (
        select substr(sequence || '*', wanted_residue + if(wanted_residue + shift >= from_residue, shift, 0), 1)
        from internal.gene_proteins
        left join internal.swissprot_shifts using (gene)
        where gene = wanted_gene
    )
);

-- change_frequency('KRAS', 'p.Gly12Asp'): a protein change, in any spelling. 'R882' is any change at that residue.
-- A name that no variant has is tried as a source's name, and then in the gene's other numberings.
create macro change_frequency(symbol, change) as table
    with wanted as materialized (
        select
            asked.gene,
            spelled.name,
            regexp_full_match(spelled.name, '[A-Z*]\d+') as is_residue,
            doubtful_annotations.note
        from internal.asked_gene(symbol) as asked
        cross join (select protein_change_of(trim(change)) as name) as spelled
        left join doubtful_annotations using (gene)
    ),

    carried as materialized (
        select
            carriers.dataset, carriers.cancer_type, carriers.donor_id, carriers.n_unnamed, carriers.is_same_codon,
            carriers.protein_change,
            case
                when not wanted.is_residue or is_non_silent(carriers.protein_consequence)
                    then internal.as_asked(carriers.protein_change, wanted.is_residue)
            end as own_name,
            internal.as_asked(carriers.source_protein_change, wanted.is_residue) as source_name
        from internal.carriers
        inner join wanted using (gene)
    ),

    meanings as (
        select name, 1 as preference from wanted
        union all
        select carried.own_name, 2 from carried
        inner join wanted on carried.source_name = wanted.name
        where carried.is_same_codon is not true or wanted.is_residue
        union all
        select internal.renumbered(wanted.name, unnest(known.usual.shifts)), 3 from wanted
        inner join raw.usual_numbering as known on wanted.gene = known.written
    ),

    meant as materialized (
        select name from meanings
        semi join carried on meanings.name = carried.own_name
        qualify preference = min(preference) over ()
    ),

    counted as (
        select
            dataset,
            cancer_type as cohort,
            (select gene from wanted) as gene,
            own_name as protein_change,
            (count(distinct donor_id) + sum(n_unnamed))::bigint as n_donors,
            if(count(donor_id) > 0, count(distinct donor_id) filter (where is_same_codon), null) as n_same_codon
        from carried
        where own_name in (select name from meant)
        group by dataset, cancer_type, own_name
    ),

    -- No rows must mean that nobody has the change.
    unmatched as (
        select
            wanted.*,
            residue_of(wanted.name) as residue,
            coalesce(
                (
                    select min(left(protein_change, 1)) from carried
                    where residue_of(protein_change) = residue_of(wanted.name) and protein_change[1] != 'X'
                    having count(distinct left(protein_change, 1)) = 1
                ),
                internal.reference_residue(wanted.gene, residue_of(wanted.name))
            ) as wild_type
        from wanted
        where not exists (select 1 from meant)
    ),

    faults as (
        select
            case
                when not internal.is_change(name)
                    then concat('''', change, ''' is not a protein change, such as V600E, E746_A750del or R882.')
                when wild_type = '' then format('The protein of {} has no residue {}.', gene, residue)
                when name[1] not in (wild_type, 'X')
                    then format('{} has {} at residue {}, not {}.', gene, wild_type, residue, name[1])
                else 'No call is named ' || name || '. ' || note
            end as fault
        from unmatched
    )

    select
        dataset, cohort as cancer_type, gene, protein_change, n_donors, n_same_codon, n_profiled,
        n_donors / n_profiled as share, (select note from wanted) as note
    from internal.with_profiled('counted')
    union all by name
    select fault as note from faults
    where case when fault is not null then error(fault) end
    order by share desc nulls last, dataset asc, cancer_type asc;
