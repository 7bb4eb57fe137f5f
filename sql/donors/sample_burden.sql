-- How many mutations each sample has. One row per dataset and sample.
--
-- Hypermutated is IntOGen's rule: over 1,000 passing calls in an exome or 10,000 in a genome, and above
-- Q3 + 1.5 IQR of the cancer type. Unless the source sets `assay`, a cancer type whose annotated calls
-- are under a tenth coding is taken for genomes. Calls that `keep` left out still count here.
-- materialized: table
with written as (
    select
        file_id,
        sample,
        count(*) as n_calls,
        count_if(is_pass) as n_passing,
        count_if(is_pass and is_non_silent(consequence)) as n_non_silent,
        count_if(is_coding(consequence)) as n_coding,
        count_if(consequence is not null or is_unread) as n_annotated
    from raw.records
    anti join internal.merged_records using (file_id, line, part)
    where sample is not null and (variant_id is not null or skip_reason in ('not missense', 'not coding'))
    group by file_id, sample
),

counted as (
    select
        file_samples.dataset,
        file_samples.sample_id,
        sum(columns('^n_'))::bigint
    from written
    inner join internal.file_samples using (file_id, sample)
    group by file_samples.dataset, file_samples.sample_id
),

profiled as (
    select samples.*, coalesce(columns('^n_'), 0) from samples
    left join counted using (dataset, sample_id)
)

select
    dataset,
    cancer_type,
    donor_id,
    sample_id,
    n_calls,
    n_passing,
    n_non_silent,
    coalesce(assay, if(sum(n_coding) over cohort < 0.1 * sum(n_annotated) over cohort, 'genome', 'exome'))
        as assay,
    n_passing > if(
        coalesce(assay = 'genome', sum(n_coding) over cohort < 0.1 * sum(n_annotated) over cohort), 10000, 1000
    )
    and n_passing > 2.5 * quantile_cont(n_passing, 0.75) over cohort - 1.5 * quantile_cont(n_passing, 0.25) over cohort
        as is_hypermutated
from profiled
window cohort as (partition by dataset, cancer_type)
