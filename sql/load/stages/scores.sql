-- The last stage for scores: keep the lines that a label or a loaded variant needs, and read their numbers.
--
-- Every change at a labelled residue is kept, so that a difference in the wild-type residue can be counted.
with named as (
    select
        previous.* replace (coalesce(gene_names.gene, previous.gene, uniprot_genes.gene) as gene)
    from previous
    left join gene_names on upper(previous.gene) = gene_names.written
    left join internal.uniprot_genes on previous.uniprot = uniprot_genes.accession
),

needed as (
    select
        named.*,
        list_transform(
            settings().score_columns,
            lambda score: {
                'predictor': coalesce(nullif(score.predictor, ''), named.predictor),
                'texts': list_filter(string_split(named.cells[score.position], ';'), lambda text: cell(text) != '-'),
                'verdicts': list_filter(string_split(named.cells[score.verdict], ';'), lambda text: cell(text) != '-')
            }
        ) as written
    from named
    left join internal.labelled_residues on named.gene = labelled_residues.gene
    left join (
        select variant_id from internal.labelled_alleles
        union distinct
        select variant_id from internal.records
        where is_coding(consequence)
    ) as wanted on named.variant_id = wanted.variant_id
    where
        named.fault is not null or named.skip_reason like 'on %' or wanted.variant_id is not null
        or list_has_any(
            labelled_residues.residues, list_transform(named.protein_changes, lambda change: residue_of(change))
        )
),

checked as (
    select
        *,
        list_filter(
            flatten(list_transform(written, lambda score: score.texts)), lambda text: decimal_number(text) is null
        )[1] as not_a_number,
        list_transform(
            list_filter(written, lambda score: len(score.texts) > 0),
            lambda score: {
                'predictor': score.predictor,
                'numbers': list_transform(
                    range(1, len(score.texts) + 1),
                    lambda n: chance_of_harm(decimal_number(score.texts[n]), score.verdicts[n])
                )
            }
        ) as numbered
    from needed
)

select
    file_id,
    line,
    variant_id,
    gene,
    protein_changes,
    list_transform(
        numbered,
        lambda score: {
            'predictor': score.predictor, 'lowest': list_min(score.numbers), 'highest': list_max(score.numbers)
        }
    ) as scores,
    skip_reason,
    coalesce(fault, 'the score ''' || not_a_number || ''' is not a number') as fault,
    case when fault is not null or not_a_number is not null then text end as text
from checked
