-- Reading one sample's genotype in a VCF line. sql/load/callers.toml says where each caller has the rest.

create macro internal.has_allele(genotype, allele_number) as
coalesce(list_contains(string_split(replace(genotype, '|', '/'), '/'), allele_number::varchar), false);

create macro internal.is_called(genotype) as coalesce(regexp_matches(genotype, '\d'), false);

-- Of one number for each haplotype in a genotype such as 0|0|1, the sum of those that have the allele.
create macro internal.sum_of_haplotypes(numbers, genotype, allele_number) as
list_sum(list_transform(
    range(1, len(numbers) + 1),
    lambda n: if(string_split(replace(genotype, '|', '/'), '/')[n] = allele_number::varchar, numbers[n], 0)
));
