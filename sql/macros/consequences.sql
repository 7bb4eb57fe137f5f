-- Sequence Ontology terms, and the annotation entries of a VCF.

create macro is_non_silent(term) as try_cast(term as so_term) <= 'protein_altering_variant'::so_term;

create macro is_coding(term) as try_cast(term as so_term) <= 'coding_sequence_variant'::so_term;

-- Matches every line that has a coding term, and few others.
create macro coding_pattern() as
'missense|synonymous|stop_|start_|frameshift|inframe|splice_|_codon_|protein_altering|coding_sequence'
|| '|exon_loss|transcript_a[bm]';

-- bcftools shortens the terms, and marks some with *.
create macro term_of(word) as
coalesce(
    try_cast(word as so_term),
    try_cast(replace(lower(ltrim(word, '*')), 'utr', 'UTR') as so_term),
    try_cast(replace(lower(ltrim(word, '*')), 'utr', 'UTR') || '_variant' as so_term),
    case ltrim(word, '*')
        when 'non_coding' then 'non_coding_transcript_variant'
        when 'inframe_altering' then 'protein_altering_variant'
    end::so_term
);

create macro terms_of(terms) as
list_transform(string_split_regex(terms, ' *[&,;+] *'), lambda word: term_of(word));

create macro most_severe(terms) as coalesce(try_cast(terms as so_term), list_min(terms_of(terms)));

-- VCF 4.3 writes its separators within a value as %3B and the like.
create macro decoded(text) as case when contains(text, '%') then coalesce(try(url_decode(text)), text) else text end;

create macro info_value(info, tag) as
nullif(split_part(split_part(';' || info, ';' || tag || '=', 2), ';', 1), '');

-- The entries that belong to one allele. `keys` holds its number and its spellings by SnpEff, VEP and
-- bcftools; the fifth says whether it is the line's only allele, which then takes what matches no spelling.
create macro own_entries(entries, subfields, keys, tag) as
list_filter(
    entries,
    lambda entry: case
        when keys is null then true
        when subfields.allele_number > 0 and keys[5] = 'several' then entry[subfields.allele_number] = keys[1]
        when subfields.dna_change > 0
            then
                coalesce(entry[subfields.dna_change], '') = ''
                or list_contains(string_split(entry[subfields.dna_change], '+'), keys[4])
        when subfields.allele = 0 then true
        when keys[5] = 'several' then upper(entry[subfields.allele]) = if(tag = 'ANN', keys[2], keys[3])
        else
            upper(entry[subfields.allele]) in (keys[2], keys[3])
            or not is_snv(keys[2], entry[subfields.allele]) or keys[2] != keys[3]
    end
);

-- An entry's protein change: in HGVS, or as VEP gives it without HGVS (V/E at 600), or as bcftools does (600V>600E).
create macro protein_effect(entry, subfields) as
case when entry is not null then protein_change_of(coalesce(
            nullif(
                regexp_replace(
                    regexp_replace(entry[subfields.protein_change], '^(\d+)([A-Z*])$', '\2\1='),
                    '^(\d+)([A-Z*]+)>\d+([A-Z*]+)$',
                    '\2\1\3'
                ),
                ''
            ),
            nullif(entry[subfields.amino_acids], '')[1]
            || regexp_extract(entry[subfields.residue], '^\d+')
            || regexp_extract(entry[subfields.amino_acids], '^[A-Z*](?:/([A-Z*]))?$', 1)
            || case strlen(entry[subfields.amino_acids]) when 1 then '=' when 3 then '' end
        ))
end;

-- One allele's effects on each transcript. They sort best first: MANE, canonical, severity, name.
create macro effects(info, tag, subfields, keys) as
list_transform(
    own_entries(
        list_filter(
            list_transform(string_split(info_value(info, tag), ','), lambda text: string_split(text, '|')),
            lambda parts: len(parts) > 1
        ),
        subfields, keys, tag
    ),
    lambda own: {
        'is_not_mane': coalesce(own[subfields.mane], '') = '',
        'is_not_canonical': coalesce(own[subfields.canonical], '') = '',
        'consequence': coalesce(most_severe(own[subfields.terms]), 'sequence_variant'::so_term),
        'transcript': nullif(own[subfields.transcript], ''),
        'gene': decoded(nullif(own[subfields.gene], '')),
        'terms': own[subfields.terms],
        'parts': own
    }
);

create macro record_effects(text, tag, subfields, keys) as effects(split_part(text, chr(9), 8), tag, subfields, keys);

-- The variants that the recurrence models are about: autosomal missense SNVs.
create macro is_modelled(chrom, ref, alt, consequence) as
consequence = 'missense_variant'::so_term and is_snv(ref, alt) and is_autosome(chrom);
