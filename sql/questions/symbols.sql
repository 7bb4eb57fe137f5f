-- The gene that a user means.

-- A gene's current symbol, from any spelling that HGNC's table or the sources have.
create macro current_symbol(symbol) as
coalesce(
    (
        select known.gene from gene_names as known
        where known.written = upper(symbol)
    ),
    internal.symbol_of(symbol)
);

-- The symbol that the warehouse has for a gene, or an error that says why it has none. It is a table of one row,
-- with what else the user should know.
create macro internal.asked_gene(asked, is_lenient := false) as table
    with spellings as (
        select current_symbol(trim(asked)) as spelling
        union all
        select unnest([numbering.gene, numbering.former_symbol]) from raw.usual_numbering as numbering
        where numbering.written = upper(trim(asked)) and numbering.former_symbol is not null
    ),

    found as (
        select
            arg_max(known.gene, (known.has_calls, known.gene in (select spelling from spellings), known.gene)) as gene
        from internal.known_genes as known
        where upper(known.gene) in (select upper(spelling) from spellings)
    ),

    nearest as (
        select
            arg_min(
                known.gene,
                (
                    damerau_levenshtein(upper(known.gene), upper(left(asked, 50))),
                    not starts_with(upper(asked), upper(known.gene)), known.gene
                )
            ) as gene
        from found
        inner join internal.known_genes as known on found.gene is null and known.gene != coalesce(found.gene, '')
    )

    select
        case
            when found.gene is not null then found.gene
            when is_lenient then current_symbol(asked)
            else error(coalesce(
                    (
                        select format('''{}'' can mean {}.', asked, array_to_string(names.candidates, ' or '))
                        from gene_names as names
                        where names.written = upper(trim(asked))
                    ),
                    concat(
                        if(exists (select 1 from gene_names), 'There is no gene ''', 'No call is in a gene '''), asked,
                        '''.', ' Did you mean ' || nearest.gene || '?',
                        if(
                            exists (select 1 from gene_names), '',
                            ' To resolve former symbols, and to know a real gene with no calls, set `gene_names`: '
                            || 'somaticsql fetch hgnc.'
                        )
                    )
                ))
        end as gene,
        (
            select string_agg(notes.note, ' ' order by notes.note) from internal.gene_notes as notes
            where notes.gene is null or notes.gene = found.gene
        ) as note
    from found
    cross join nearest;
