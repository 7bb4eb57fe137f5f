-- One spelling for chromosomes and alleles.

create macro internal.plain_chromosome(name) as
case name
    when '23' then 'X' when '24' then 'Y' when '25' then 'MT' when 'M' then 'MT' else name
end;

-- 1 to 22, X, Y or MT; other contigs keep their names.
create macro chromosome(name) as
case
    when name in (
            '1', '2', '3', '4', '5', '6', '7', '8', '9', '10', '11', '12', '13', '14', '15', '16', '17', '18', '19',
            '20', '21', '22', 'X', 'Y'
        ) then name
    when
        starts_with(name, 'chr') and try_cast(name[4:] as utinyint) between 1 and 22 and name[4] > '0'
        and strlen(name) < 6
        then name[4:]
    -- RefSeq numbers the human chromosomes NC_000001 to NC_000024.
    when
        regexp_full_match(
            name, '(?i)(chr(om(osome)?)?[ _]?)?0?(1?\d|2[0-5]|X|Y|MT?)(\.0)?|NC_0000([01]\d|2[0-4])(\.\d+)?'
        )
        then internal.plain_chromosome(upper(regexp_extract(name, '(?i)([1-9]\d?|X|Y|MT?$)', 1)))
    when starts_with(name, 'NC_012920') then 'MT'
    else name
end;

-- hg19's chrM is an older sequence than the MT of every other build, with other positions. Its length tells it,
-- and it goes by its accession.
create macro internal.contig(name, length) as
case when length = 16571 and chromosome(name) = 'MT' then 'NC_001807' else name end;

-- Some tables shorten a long allele: GTCAC<4>GTATG has four bases between its ends.
create macro internal.spelled_out(allele) as
case
    when contains(allele, '<') and regexp_full_match(allele, '(?i)[ACGT]+<\d{1,5}>[ACGT]+')
        then
            split_part(allele, '<', 1) || repeat('N', regexp_extract(allele, '\d+')::integer)
            || split_part(allele, '>', 2)
    else allele
end;

create macro internal.is_autosome(chrom) as coalesce(try_cast(chrom as utinyint) between 1 and 22, false);

create macro is_snv(ref, alt) as strlen(ref) = 1 and strlen(alt) = 1 and ref != '-' and alt != '-';

create macro reverse_complement(bases) as reverse(translate(bases, 'ACGT', 'TGCA'));

-- How many letters two alleles, or two stretches of protein, share at their start: up to the first bit that differs.
-- Each is followed by a mark of its own and by the other, which makes them differ and gives them one length.
create macro internal.n_shared(a, b) as
(bit_position('1'::bit, xor(encode(a || chr(1) || b)::bit, encode(b || chr(2) || a)::bit)) - 1) // 8;

create macro internal.variant_key(chrom, pos, ref, alt) as concat(chrom, ':', pos, ':', ref, ':', alt);

create macro internal.genome_order(chrom) as { 'number': try_cast(chrom as integer), 'name': chrom };

-- The middle base of a context with `flank` bases on each side, or N where the context is shorter.
create macro internal.middle_bases(context, flank) as
if(
    strlen(context) > 2 * flank,
    substr(context, strlen(context) // 2 + 1 - flank, 2 * flank + 1),
    repeat('N', flank - strlen(context) // 2) || context || repeat('N', flank - strlen(context) // 2)
);

-- A mutational process treats both strands alike, so a change of A or G is read on the other strand, as one of T or C.
create macro internal.is_purine(base) as base in ('A', 'G');

create macro internal.bracketed(bases, alt, flank) as
concat(left(bases, flank), '[', substr(bases, flank + 1, 1), '>', alt, ']', right(bases, flank));

create macro internal.folded(bases, alt, flank) as
case
    when not regexp_full_match(bases || alt, '[ACGT]+') or strlen(alt) != 1 then null
    when
        internal.is_purine(substr(bases, flank + 1, 1))
        then internal.bracketed(reverse_complement(bases), reverse_complement(alt), flank)
    when bases is not null then internal.bracketed(bases, alt, flank)
end;

-- An SNV with `flank` bases on each side, on the strand where the reference base is C or T: A[C>T]G.
create macro substitution(context, alt, flank) as
list_transform([internal.middle_bases(context, flank)], lambda bases: internal.folded(bases, alt, flank))[1];

-- The reference bases of such a class: ACG for A[C>T]G.
create macro internal.class_bases(class) as regexp_replace(class, '\[(.)>.\]', '\1');

-- What is left of an allele without the bases that it shares with the reference at either end, or - for nothing.
create macro internal.differing_bases(ref, alt) as
list_transform(
    [internal.n_shared(ref, alt)],
    lambda n_first: coalesce(
        nullif(
            alt[n_first + 1:-internal.n_shared(reverse(ref[n_first + 1:]), reverse(alt[n_first + 1:])) - 1], ''
        ),
        '-'
    )
)[1];
