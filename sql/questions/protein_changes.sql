-- Looking up a protein change.

-- A change's name, or only its first residue.
create macro internal.as_asked(change, is_residue) as if(is_residue, regexp_extract(change, '^\D\d+'), change);

-- Whether a call of this consequence could be a change of this name.
create macro internal.could_be(consequence, name) as
case
    when ends_with(name, 'splice') then consequence <= 'splice_site_variant'::so_term
    when regexp_matches(name, 'del|ins|dup|fs') then internal.is_indel_term(consequence)
    else consequence > 'splice_site_variant'::so_term and not internal.is_indel_term(consequence)
end;

-- Whether an insertion is this duplication, as A775_G776insYVMA is Y772_A775dup. In a repeat it can be written earlier.
create macro internal.is_duplication(insertion, inserted, duplication) as
ends_with(duplication, 'dup') and inserted != '' and list_contains(
    list_transform(
        range(2 * strlen(inserted) + 1),
        lambda n: internal.stretch(
            residue_of(insertion) + n + 1 - strlen(inserted), substr(repeat(inserted, 3), n + 1, strlen(inserted))
        ) || 'dup'
    ),
    duplication
);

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
            if(spelled.name = 'M1?', 'M1', spelled.name) as name,
            regexp_full_match(spelled.name, '[A-Z*]\d+|M1\?') as is_residue,
            asked.note
        from internal.asked_gene(symbol) as asked
        cross join (select protein_change_of(trim(change)) as name) as spelled
    ),

    carried as materialized (
        select
            carriers.dataset, carriers.cancer_type, carriers.donor_id, carriers.n_unnamed, carriers.is_same_codon,
            carriers.protein_change,
            carriers.protein_change is null and carriers.source_protein_change is null
            and is_non_silent(carriers.consequence)
            and internal.could_be(carriers.consequence, wanted.name) as is_unnamed,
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
        select carried.own_name, 3 from carried
        cross join wanted
        where internal.is_duplication(wanted.name, regexp_extract(wanted.name, '\dins([A-Z]+)$', 1), carried.own_name)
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

    noted as materialized (
        select
            nullif(concat_ws(
                ' ',
                (select note from wanted),
                'Not counted: ' || internal.n_of(nullif(count(*), 0), 'call') || ' of the gene in '
                || internal.some_of(list(distinct cancer_type))
                || ' with no protein change. Set `genome` and `gene_model`, or add a protein column.'
            ), '') as note
        from carried
        where is_unnamed
    ),

    -- No rows must mean that nobody has the change.
    unmatched as (
        select
            wanted.gene,
            wanted.name,
            stated.part[1] as asked_type,
            residue_of(stated.part) as residue,
            coalesce(
                (
                    select min(left(protein_change, 1)) from carried
                    where residue_of(protein_change) = residue_of(stated.part) and protein_change[1] != 'X'
                    having count(distinct left(protein_change, 1)) = 1
                ),
                internal.reference_residue(wanted.gene, residue_of(stated.part))
            ) as wild_type
        from wanted,
            unnest(string_split(coalesce(regexp_replace(wanted.name, '_splice', ''), ''), '_')) as stated (part)
        where not exists (select 1 from meant)
    ),

    faults as (
        select
            case
                when not internal.is_change(name)
                    then concat('''', change, ''' is not a protein change, such as V600E, E746_A750del or R882.')
                when wild_type = '' then format('The protein of {} has no residue {}.', gene, residue)
                when asked_type not in (wild_type, 'X')
                    then format('{} has {} at residue {}, not {}.', gene, wild_type, residue, asked_type)
                when regexp_matches(change, '\d[Xx]$')
                    then format('X is read as a stop, which nobody has. For any change, ask for {}.', name[:-2])
            end as fault
        from unmatched
    ),

    refusal as (
        select
            coalesce(
                min(fault),
                case
                    when
                        count(*) > 0
                        then 'No call is named ' || (select name from wanted) || '. ' || (select note from noted)
                end
            ) as fault
        from faults
    )

    select
        dataset, cohort as cancer_type, gene, protein_change, n_donors, n_same_codon, n_profiled,
        n_donors / n_profiled as share, (select note from noted) as note
    from internal.with_profiled('counted')
    union all by name
    select fault as note from refusal
    where case when fault is not null then error(fault) end
    order by share desc nulls last, dataset asc, cancer_type asc;
