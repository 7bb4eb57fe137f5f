-- One spelling for chromosomes, alleles and samples.

create macro plain_chromosome(name) as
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
    when starts_with(name, 'chr') and try_cast(name[4:] as utinyint) between 1 and 22 and name[4] != '0'
        then name[4:]
    when regexp_full_match(name, '(?i)(chr)?0?(1?\d|2[0-5]|X|Y|MT?)(\.0)?')
        then plain_chromosome(upper(regexp_extract(name, '(?i)([1-9]\d?|X|Y|MT?)', 1)))
    else name
end;

create macro is_autosome(chrom) as coalesce(try_cast(chrom as utinyint) between 1 and 22, false);

create macro is_snv(ref, alt) as strlen(ref) = 1 and strlen(alt) = 1 and ref != '-' and alt != '-';

create macro reverse_complement(bases) as reverse(translate(bases, 'ACGT', 'TGCA'));

-- How many bases two alleles share at their start.
create macro n_shared_bases(a, b) as
coalesce(
    list_position(list_transform(range(1, least(strlen(a), strlen(b)) + 1), lambda i: a[i] = b[i]), false) - 1,
    least(strlen(a), strlen(b))
);

create macro variant_key(chrom, pos, ref, alt) as concat(chrom, ':', pos, ':', ref, ':', alt);

-- A number that only this autosomal SNV has, in genome order.
create macro snv_number(chrom, pos, ref, alt) as
(try_cast(chrom as bigint) << 48) + (pos::bigint << 16) + (ascii(ref) << 8) + ascii(alt);

-- Callers and converters write these where they do not know the sample's name.
create macro is_placeholder(sample) as
sample is null
or (
    strlen(sample) < 13
    and lower(sample) in ('', 'tumor', 'tumour', 'sample', 'unknown', '__unknown__', 'none', 'default', 'primary')
);

-- The donor within a TCGA or MSK sample id; any other sample is its own donor.
create macro donor_of(sample) as
case
    when regexp_matches(sample, '(?i)^TCGA[-._]\w\w[-._]\w{4}') then upper(translate(sample[:12], '._', '--'))
    else coalesce(nullif(regexp_extract(sample, '^((GENIE-MSK-)?P-\d{7})-', 1), ''), sample)
end;

create macro bracketed(context, alt, flank) as
concat(
    substr(context, strlen(context) // 2 + 1 - flank, flank),
    '[', substr(context, strlen(context) // 2 + 1, 1), '>', alt, ']',
    substr(context, strlen(context) // 2 + 2, flank)
);

-- An SNV with `flank` bases on each side, on the strand where the reference base is C or T: A[C>T]G.
create macro substitution(context, alt, flank) as
case
    when strlen(context) <= 2 * flank or contains(substr(context, strlen(context) // 2 + 1 - flank, 2 * flank + 1), 'N')
        then null
    when substr(context, strlen(context) // 2 + 1, 1) in ('C', 'T') then bracketed(context, alt, flank)
    when context is not null then bracketed(reverse_complement(context), reverse_complement(alt), flank)
end;

-- The reference bases of such a class: ACG for A[C>T]G.
create macro class_bases(class) as regexp_replace(class, '\[(.)>.\]', '\1');

-- The key of context_classes.
create macro pentamer_change(context, alt) as
if(strlen(context) = 3, 'N' || context || 'N', substr(context, strlen(context) // 2 - 1, 5)) || alt;
