-- Writing a VCF.

-- Text as a subfield of INFO, with its separators percent-encoded.
create macro internal.vcf_text(text) as replace(replace(url_encode(coalesce(text, '')), '%2A', '*'), '%40', '@');

-- INFO entries for these keys, from a list of values for each allele. Keys with no value are left out.
create macro internal.info_text(keys, alleles) as
array_to_string(
    list_filter(
        list_transform(
            range(1, len(keys) + 1),
            lambda n: keys[n] || '=' || array_to_string(
                list_transform(alleles, lambda allele: coalesce(nullif(allele[n], ''), '.')), ','
            )
        ),
        lambda entry: not regexp_matches(entry, '=[.,]*$')
    ),
    ';'
);

-- A call's FILTER as a VCF may have it. A name cannot hold spaces or < > = ", and cannot be 0.
create macro internal.vcf_filter(filter, is_somatic) as
case
    when not is_somatic then 'not_somatic'
    when filter is null then '.'
    else array_to_string(
            list_sort(list_distinct(list_transform(
                regexp_extract_all(filter, '[^,;\s][^,;]*'),
                lambda name: regexp_replace(regexp_replace(name, '[^\w.+-]', '_', 'g'), '^[0.]$', '_\0')
            ))),
            ';'
        )
end;
