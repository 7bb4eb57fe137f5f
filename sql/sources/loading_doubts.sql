-- What the person who loads the files should check; `build` prints it. One row per sentence. `doubts` has these too.
-- schema: internal
with unfiltered as (
    select variant_files.source, count(*) as n_calls from raw.records
    inner join raw.variant_files using (file_id)
    anti join (
        select * from raw.variant_files
        where not is_unfiltered
    ) as filtered
        using (dataset, default_sample, caller)
    where variant_files.is_unfiltered and records.filter = 'unfiltered' and not records.is_pass
    group by variant_files.source
),

shared_names as (
    select file_samples.sample_id from internal.file_samples
    inner join raw.variant_files using (file_id)
    where len(variant_files.tumours) = 1 and file_samples.sample = file_samples.donor_id
    group by file_samples.dataset, file_samples.sample_id, variant_files.caller
    having
        count(distinct variant_files.default_sample) > 1
        and not bool_and(contains(variant_files.file, file_samples.sample_id))
)

select
    format(
        'Not counted: {} of {}, whose header says that they are not yet filtered. Run FilterMutectCalls, '
        || 'or set accept_filters = ["unfiltered"] in the source.',
        internal.n_of(sum(n_calls), 'call'), internal.some_of(list(source))
    ) as note,
    'source_decisions' as relation
from unfiltered
having count(*) > 0
union all
select
    format(
        'No call of {} counts: each fails its filter, is not somatic or is off its panel. '
        || '`accept_filters` lets more pass.', internal.some_of(list(distinct source))
    ),
    'source_decisions'
from source_decisions
where share_counted = 0 and source not in (
        select source from raw.variant_files
        where is_unfiltered
    )
having count(*) > 0
union all
select
    format(
        'Not counted: {} off the sample''s panel, in {}.{}',
        internal.n_of(sum(n_off_panel), 'passing call'),
        internal.some_of(list_distinct(flatten(list(off_panel_genes)))),
        if(exists (select 1 from gene_names), '', ' If a panel has older symbols, set `gene_names`.')
    ),
    'calls'
from file_decisions
having sum(n_off_panel) > 0
union all
select
    format(
        'The genes of the panel {} are inferred from its donors'' calls, so the denominators are inferred too. '
        || 'Add the panel''s list for exact ones.', internal.some_of(list(panel))
    ),
    'panels'
from panels
where is_inferred
having count(*) > 0
union all
select
    format(
        'Not understood: {}. The first is {}.',
        internal.n_of(count(*), field || ' value'),
        arg_min(concat('''' || left(value, 30) || ''' ', 'in ', parse_filename(file), ', line ', line), (file, line))
    ),
    'unreadable_values'
from unreadable_values
group by field
union all
select
    format(
        'Not counted: {} with no usable allele ({}).',
        internal.n_of(sum(line_outcomes.n_lines), 'line'),
        internal.some_of(list(distinct reason))
    ),
    'unloaded_lines'
from line_outcomes
inner join raw.variant_files using (file_id)
where
    reason in (
        'no alleles', 'no alternate allele', 'no reference allele', 'the alleles are the same', 'unknown bases'
    )
having count(*) > 0
union all
select
    format(
        'No column of {} names samples, so each file is taken for one donor''s.',
        internal.some_of(list(distinct source))
    ),
    'file_decisions'
from raw.variant_files
where format != 'vcf' and sample_column is null and not is_aggregated and not ignores_samples
having count(*) > 0
union all
select
    format('In no denominator: {} of the sheets, not listed as sequenced.', internal.n_of(count(*), 'sample')),
    'internal.listed_samples'
from internal.listed_samples
anti join samples using (dataset, sample_id)
anti join (select dataset, donor_id as sample_id from samples) as of_donors using (dataset, sample_id)
where is_in_sheet and not is_profiled
having count(*) > 0
union all
select
    format('In the denominators: {} whom only a sheet or list names, with no calls.', internal.n_of(count(*), 'donor')),
    'donors'
from (select distinct dataset, donor_id from samples) as profiled
anti join internal.file_samples using (dataset, donor_id)
having count(*) > 0
union all
select
    format(
        '{} in several tables, and taken for the same: {}. If they are different people, give each source its own '
        || '`dataset`.', internal.n_of(count(*), 'sample id'), internal.some_of(list(sample_id))
    ),
    'file_decisions'
from internal.samples_in_several_tables
having count(*) > 0
union all
select
    format(
        'The name of {} says germline, but its calls count as somatic.', internal.some_of(list(parse_filename(file)))
    ),
    'file_decisions'
from file_decisions
where contains(lower(parse_filename(file)), 'germline') and n_counted > 0
having count(*) > 0
union all
select format('Not counted: {} with a call, but with # in front.', internal.n_of(count(*), 'line')), 'unloaded_lines'
from raw.records
where skip_reason = 'comment' and pos is not null and part = 1
having count(*) > 0
union all
select format('Not counted: {} of normal samples.', internal.n_of(sum(n_lines), 'line')), 'unloaded_lines'
from line_outcomes
where reason = 'a normal''s line'
having count(*) > 0
union all
select
    format(
        'VCFs of different names have the same tumour, and count as one donor''s: {}. If they are not, '
        || 'name the samples for their files with columns = {{ sample = "" }}.', internal.some_of(list(sample_id))
    ),
    'file_decisions'
from shared_names
having count(*) > 0
union all
select format('In no gene count or cohort: {} with no annotation.', internal.n_of(count(*), 'record')), 'variants'
from raw.records
where
    consequence is null and not is_unread and variant_id is not null
    and not exists (select 1 from raw.coding_transcripts)
having count(*) > 0
union all
select format('{:,} malformed lines were skipped.', sum(n_rejected)::bigint), 'rejected_rows'
from load_summary
having sum(n_rejected) > 0
