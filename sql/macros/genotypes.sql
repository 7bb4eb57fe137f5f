-- Reading one sample's cells of a VCF line, as the somatic callers write them.

create macro has_allele(genotype, allele_number) as
coalesce(list_contains(string_split(replace(genotype, '|', '/'), '/'), allele_number::varchar), false);

create macro sample_values(cells, keys, key) as string_split(cells[list_position(keys, key)], ',');

-- Strelka counts by base (AU to TU) or, for indels, in TAR and TIR. VarScan's AD leaves the reference to RD.
create macro allele_reads(cells, keys, allele_number, allele) as
try_cast(coalesce(
    sample_values(cells, keys, 'AD')[allele_number + (not list_contains(keys, 'RD'))::integer],
    sample_values(cells, keys, allele || 'U')[1],
    sample_values(cells, keys, if(allele_number = 0, 'TAR', 'TIR'))[1],
    case when allele_number = 0 then sample_values(cells, keys, 'RD')[1] end
) as float);

-- Reads of the allele over reads of it and the reference, as in a MAF; else the caller's own estimate.
create macro allele_fraction(cells, keys, allele_number, ref, allele) as
coalesce(
    list_transform(
        [allele_reads(cells, keys, allele_number, allele)],
        lambda n_alt: n_alt / nullif(n_alt + allele_reads(cells, keys, 0, ref), 0)
    )[1],
    try_cast(coalesce(sample_values(cells, keys, 'AF'), sample_values(cells, keys, 'VAF'))[allele_number] as float)
);
