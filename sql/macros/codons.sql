-- The genetic code, and what a variant does to a transcript of the gene model.

-- The standard code, in the order of the codons. X where a base is not known.
create macro internal.amino_acid(codon) as
coalesce(
    substr(
        'KNKNTTTTRSRSIIMIQHQHPPPPRRRRLLLLEDEDAAAAGGGGVVVV*Y*YSSSS*CWCLFLF',
        1 + enum_code(try_cast(codon as enum(
            'AAA', 'AAC', 'AAG', 'AAT', 'ACA', 'ACC', 'ACG', 'ACT',
            'AGA', 'AGC', 'AGG', 'AGT', 'ATA', 'ATC', 'ATG', 'ATT',
            'CAA', 'CAC', 'CAG', 'CAT', 'CCA', 'CCC', 'CCG', 'CCT',
            'CGA', 'CGC', 'CGG', 'CGT', 'CTA', 'CTC', 'CTG', 'CTT',
            'GAA', 'GAC', 'GAG', 'GAT', 'GCA', 'GCC', 'GCG', 'GCT',
            'GGA', 'GGC', 'GGG', 'GGT', 'GTA', 'GTC', 'GTG', 'GTT',
            'TAA', 'TAC', 'TAG', 'TAT', 'TCA', 'TCC', 'TCG', 'TCT',
            'TGA', 'TGC', 'TGG', 'TGT', 'TTA', 'TTC', 'TTG', 'TTT'
        ))),
        1
    ),
    'X'
);

create macro internal.translated(bases) as
case
    when strlen(bases) = 3 then internal.amino_acid(bases)
    when bases is not null
        then list_aggregate(
                list_append(
                    list_transform(range(1, strlen(bases) - 1, 3), lambda n: internal.amino_acid(substr(bases, n, 3))),
                    ''
                ),
                'string_agg', ''
            )
end;

-- `place` counts from 0.
create macro internal.with_base(bases, place, base) as left(bases, place) || base || substr(bases, place + 2);

create macro internal.on_strand(bases, is_reverse) as if(is_reverse, reverse_complement(bases), bases);

-- The position of the first base that a variant changes, as the gene is read. For an insertion, the base before it.
create macro internal.leading_pos(pos, ref, is_reverse) as pos + if(is_reverse, strlen(ref) - (ref != '-')::integer, 0);

-- Those of some exons that a variant touches, with their splice sites. An insertion touches a base on each side.
create macro internal.touched_exons(exons, pos, ref) as
list_filter(exons, lambda exon: pos <= exon.to_pos and pos + strlen(ref) - (ref != '-')::integer >= exon.from_pos);

-- `coding_sites`, for some rows of `coding_genes`.
create macro internal.sites_of(relation) as table
    with exons as (
        select gene, chrom, is_reverse, coding_sequence, unnest(exons) as exon from query_table(relation)
    ),

    places as (
        select
            *,
            exon.bases_before || substr(coding_sequence, exon.cds_offset + 1, exon.last_pos - exon.first_pos + 1)
            || exon.bases_after as bases,
            unnest(range(exon.last_pos - exon.first_pos + 1))::integer as place
        from exons
    )

    select
        gene,
        chrom,
        if(is_reverse, exon.last_pos - place, exon.first_pos + place) as pos,
        internal.on_strand(substr(bases, place + 11, 1), is_reverse) as ref,
        is_reverse,
        (exon.cds_offset + place) // 3 + 1 as residue,
        (exon.cds_offset + place) % 3 as phase,
        substr(coding_sequence, 3 * residue - 2, 3) as codon,
        substr(bases, place + 6, 11) as context
    from places;

-- The amino acid of three bases of the genome's forward strand, after one is replaced.
create macro internal.amino_acid_with(bases, place, base, is_reverse) as
internal.amino_acid(internal.on_strand(internal.with_base(bases, place, base), is_reverse));
