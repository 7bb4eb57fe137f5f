-- The calls in `written_calls`, as a MAF.
--
-- $classes pairs each class of the MAF specification with its terms. A term with two has a _Del and an _Ins.
-- takes: written_calls
select
    coalesce(calls.gene, 'Unknown') as "Hugo_Symbol",
    (select build from raw.warehouse_build) as "NCBI_Build",
    calls.chrom as "Chromosome",
    calls.pos as "Start_Position",
    calls.pos + if(calls.ref = '-', 1, strlen(calls.ref) - 1) as "End_Position",
    coalesce(
        if(strlen(trim(calls.ref, '-')) < strlen(trim(calls.alt, '-')), classes.names[-1], classes.names[1]),
        'Targeted_Region'
    ) as "Variant_Classification",
    case
        when strlen(trim(calls.ref, '-')) > strlen(trim(calls.alt, '-')) then 'DEL'
        when strlen(trim(calls.ref, '-')) < strlen(trim(calls.alt, '-')) then 'INS'
        else coalesce(['SNP', 'DNP', 'TNP'][strlen(calls.ref)], 'ONP')
    end as "Variant_Type",
    calls.ref as "Reference_Allele",
    calls.ref as "Tumor_Seq_Allele1",
    calls.alt as "Tumor_Seq_Allele2",
    calls.sample_id as "Tumor_Sample_Barcode",
    'p.' || calls.protein_change as "HGVSp_Short",
    calls.consequence as "Consequence",
    calls.context as "CONTEXT",
    calls.filter as "FILTER",
    if(calls.is_somatic, 'Somatic', 'Germline') as "Mutation_Status",
    calls.vaf,
    calls.donor_id,
    calls.cancer_type,
    calls.n_donors,
    'p.' || calls.allele_change as "Allele_HGVSp"
from written_calls as calls
left join (
    select term, list(name order by name) as names from (select unnest($classes, recursive := true)) as pairs
    group by term
) as classes
    on calls.consequence = classes.term
order by internal.genome_order(calls.chrom), calls.pos, calls.variant_id, calls.sample_id
