-- The annotation entries of a VCF.

-- VCF 4.3 writes its separators within a value as %3B and the like.
create macro internal.decoded(text) as case
    when contains(text, '%') then coalesce(try(url_decode(text)), text) else text
end;

create macro internal.info_value(info, tag) as
nullif(split_part(split_part(';' || info, ';' || tag || '=', 2), ';', 1), '');

-- ANNOVAR's gene, consequence, transcript and protein change, for each of its changes: GENE:TRANSCRIPT:exon:c.:p.
-- Between genes it names both neighbours, which is no gene.
create macro internal.annovar_entries(genes, region, effect, changes) as
list_transform(
    string_split_regex(coalesce(changes, ''), '[,;]'),
    lambda change: [
        case
            when contains(change, ':') then split_part(change, ':', 1)
            when region != 'intergenic' or region is null then regexp_extract(genes, '^[^,;(]*')
        end,
        if(coalesce(effect, '.') in ('.', 'unknown'), region, effect),
        split_part(change, ':', 2),
        regexp_extract(change, ':(p\.[^:]*)', 1)
    ]
);

create macro internal.annovar_value(info, key, database) as replace(
    internal.info_value(info, key || '.' || database), '\x3b', ';'
);

create macro internal.listed_entries(info, tag) as
list_transform(string_split(internal.info_value(info, tag), ','), lambda text: string_split(text, '|'));

-- An annotator's entries, each a list of subfields. sql/load/annotators.toml describes the layouts.
create macro internal.annotation_entries(info, tag, layout, allele_number) as
case layout
    when 'list' then internal.listed_entries(info, tag)
    when 'call' then internal.listed_entries(translate(info, '()', '|'), tag)
    when 'single' then [string_split(internal.info_value(info, tag), ',')]
    when 'by_allele'
        then list_transform(
                string_split(string_split(internal.info_value(info, tag), ',')[allele_number], '#'),
                lambda text: string_split(trim(text, '[]'), '|')
            )
    when 'keys'
        then list_transform(
                [string_split(info, 'ALLELE_END')[allele_number]],
                lambda own: internal.annovar_entries(
                    internal.annovar_value(own, 'Gene', tag), internal.annovar_value(own, 'Func', tag),
                    internal.annovar_value(own, 'ExonicFunc', tag), internal.annovar_value(own, 'AAChange', tag)
                )
            )[1]
end;

create macro internal.if_one_allele(entries, at_allele) as
case when list_unique(list_transform(entries, lambda entry: entry[at_allele])) = 1 then entries end;

-- The entries that belong to one allele. `keys` holds its number, its change as bcftools writes it, whether the line
-- has other alleles, and then the ways in which an annotator may have spelled it, the most exact first.
-- A line that was split from several keeps the entries of all, so the first spelling that any entry has decides.
-- An indel that was trimmed or moved since has none: it takes the one longer spelling that begins like it, or else the
-- entries of the only allele that they name.
create macro internal.own_entries(entries, subfields, keys) as
case
    when keys is null then entries
    when subfields.allele_number > 0 and keys[3] = 'several'
        then list_filter(entries, lambda entry: entry[subfields.allele_number] = keys[1])
    when subfields.dna_change > 0
        then list_filter(
                entries,
                lambda entry: coalesce(entry[subfields.dna_change], '') = ''
                or list_contains(string_split(entry[subfields.dna_change], '+'), keys[2])
            )
    when subfields.allele = 0 then entries
    else coalesce(
            list_filter(
                list_transform(
                    list_filter(keys[4:], lambda spelling: spelling is not null),
                    lambda spelling: list_filter(entries, lambda entry: upper(entry[subfields.allele]) = spelling)
                ),
                lambda matches: len(matches) > 0
            )[1],
            internal.if_one_allele(
                list_filter(entries, lambda entry: keys[3] = 'one' and starts_with(entry[subfields.allele], keys[5])),
                subfields.allele
            ),
            internal.if_one_allele(
                list_filter(
                    entries,
                    lambda entry: keys[3] = 'one'
                    and (keys[5] is not null or not is_snv(keys[4], entry[subfields.allele]))
                ),
                subfields.allele
            )
        )
end;

-- An entry's protein change: in HGVS, or as VEP gives it without HGVS (V/E at 600), or as bcftools does (600V>600E).
create macro internal.protein_effect(entry, subfields) as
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

-- Each entry as an effect on a transcript. They sort best first: MANE or canonical, then severity, then name.
-- Between genes, SnpEff names both neighbours, which is no gene.
create macro internal.effects(entries, subfields) as
list_transform(
    list_filter(entries, lambda own: len(own) > 1 and (own[subfields.terms] != '' or own[subfields.gene] != '')),
    lambda own: {
        'is_not_canonical': concat(own[subfields.mane], own[subfields.canonical]) = '',
        'consequence': case
            when own[subfields.terms] != ''
                then coalesce(internal.most_severe(own[subfields.terms]), 'sequence_variant'::so_term)
        end,
        'is_not_mane': coalesce(own[subfields.mane], '') = '',
        'transcript': nullif(own[subfields.transcript], ''),
        'gene': case
            when subfields.allele = 0 or not same(own[subfields.terms], 'intergenic_region')
                then internal.decoded(nullif(nullif(own[subfields.gene], ''), 'Unknown'))
        end,
        'terms': own[subfields.terms],
        'parts': own
    }
);
