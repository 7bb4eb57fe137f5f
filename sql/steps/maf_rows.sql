-- The calls in `written_calls`, as a MAF.
select
    coalesce(calls.gene, 'Unknown') as "Hugo_Symbol",
    (select build from project) as "NCBI_Build",
    calls.chrom as "Chromosome",
    calls.pos as "Start_Position",
    calls.pos + if(calls.ref = '-', 1, strlen(calls.ref) - 1) as "End_Position",
    case
        when calls.consequence = 'frameshift_variant'
            then if(strlen(trim(calls.ref, '-')) > strlen(trim(calls.alt, '-')), 'Frame_Shift_Del', 'Frame_Shift_Ins')
        else coalesce(classes.classification, calls.consequence)
    end as "Variant_Classification",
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
    calls.n_donors
from written_calls as calls
left join (
    select consequence::varchar as consequence, any_value(standard) as classification from maf_classes
    group by consequence
)
    as classes
    on classes.consequence = case
            when calls.consequence in ('splice_donor_variant', 'splice_acceptor_variant') then 'splice_site_variant'
            else regexp_replace(calls.consequence, '^(disruptive|conservative)_', '')
        end
order by try_cast(calls.chrom as integer), calls.chrom, calls.pos, calls.variant_id, calls.sample_id
