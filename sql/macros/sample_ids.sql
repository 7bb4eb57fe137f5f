-- What the form of a sample's id says of it.

-- Callers and converters write these where they do not know the sample's name.
create macro internal.is_placeholder(sample) as
sample is null
or (
    strlen(sample) < 14
    and lower(sample) in (
        '', 'tumor', 'tumour', 'sample', 'unknown', '__unknown__', 'none', 'default', 'primary', 'tumor_sample',
        'tumour_sample', 'tumor.bam', 'tumour.bam'
    )
);

-- The donor within a TCGA, TARGET or MSK sample id; null for any other id.
create macro internal.donor_in_id(sample) as
case
    when regexp_matches(sample, '(?i)^TCGA[-._]\w\w[-._]\w{4}') then upper(translate(sample[:12], '._', '--'))
    else nullif(regexp_extract(sample, '^(TARGET-\d\d-[A-Z0-9]{6}|(GENIE-MSK-)?P-\d{7})(-|$)', 1), '')
end;

-- Any other sample is its own donor.
create macro internal.donor_of(sample) as coalesce(internal.donor_in_id(sample), sample);

-- In TCGA's and TARGET's barcodes, the sample types 01 to 09 and 40 to 42 are tumours, and 10 to 19 normals.
create macro internal.role_in_id(sample) as
case
    when regexp_matches(sample, '^(TCGA-\w\w-\w{4}|TARGET-\d\d-\w{6})-1\d') then 'normal'
    when regexp_matches(sample, '^(TCGA-\w\w-\w{4}|TARGET-\d\d-\w{6})-[04]\d') then 'tumour'
end;

-- MSK's ids end in a code for the panel, and all of GENIE is from panels. The names are cBioPortal's and GENIE's.
create macro internal.panel_in_id(sample) as
case
    when regexp_matches(sample, '^(GENIE-MSK-)?P-\d{7}-T\d\d-(IM|IH|XS)\d$')
        then concat(
                if(starts_with(sample, 'GENIE'), 'MSK-', ''),
                case right(sample, 3)
                    when 'IM3' then 'IMPACT341'
                    when 'IM5' then 'IMPACT410'
                    when 'IM6' then 'IMPACT468'
                    when 'IM7' then 'IMPACT505'
                    when 'IH3' then 'IMPACT-HEME-400'
                    else right(sample, 3)
                end
            )
    else nullif(regexp_extract(sample, '^(GENIE-\w+)-', 1), '')
end;

-- A column's name for a panel, or '' where it says that all genes were sequenced.
create macro internal.panel_named(text) as
if(regexp_full_match(text, '(?i)W[EXG]S([/_ -]W[EXG]S)?|(whole[ _-]?)?(exome|genome)'), '', text);
