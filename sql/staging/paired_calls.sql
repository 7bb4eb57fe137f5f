-- The calls in `snv_pairs`, with the change that the tumour has where they share a codon: two SNVs make V600K, and not
-- V600E. One row per dataset, sample and variant.
--
-- SNVs of one codon are joined unless their reads show different clones. To find the codon, each that would give the
-- SNV's own change is tried against what is known: the gene model's or the source's codons, or else the context, and
-- the neighbours' bases and changes. If those that remain differ in the new amino acid, the change has no name.
-- schema: internal
-- materialized: table
-- refreshed by: position
with snvs as materialized (
    select
        dataset, sample_id, variant_id, pos, ref, alt, gene, protein_change, vaf, alt_reads, context,
        residue_of(protein_change) as residue,
        internal.residue_pair(protein_change) as residues,
        nullif(replace(upper(regexp_extract(codons, '(?i)[ACGT]{3}[/>][ACGT]{3}$')), '>', '/'), '') as codons
    from internal.sample_records
    semi join internal.snv_pairs using (dataset, sample_id, variant_id)
    anti join internal.merged_records using (file_id, line, part)
),

pairs as materialized (
    select
        one.*,
        other.pos as other_pos,
        other.ref as other_ref,
        other.alt as other_alt,
        other.protein_change as other_change,
        other.residues[2] as other_amino_acid,
        one.residue = other.residue as is_same_residue,
        not internal.are_different_clones(one.vaf, one.alt_reads, other.vaf, other.alt_reads) as is_linked
    from internal.snv_pairs
    inner join snvs as one using (dataset, sample_id, variant_id)
    inner join snvs as other
        on
            snv_pairs.dataset = other.dataset and snv_pairs.sample_id = other.sample_id
            and snv_pairs.other_variant_id = other.variant_id
    where
        one.protein_change is not null and coalesce(one.gene = other.gene, true)
        and not contains(concat(one.protein_change, other.protein_change), 'splice')
),

tried as (
    select
        pairs.*,
        codon_snvs.* exclude (ref, alt, residues, codons),
        pairs.other_pos - pairs.pos + codon_snvs.place as other_place,
        other_place between 0 and 2 as is_in_codon
    from pairs
    inner join internal.codon_snvs using (ref, alt, residues)
    where
        coalesce(pairs.is_same_residue, true) and coalesce(
            pairs.codons = codon_snvs.codons,
            substr(internal.middle_bases(pairs.context, 2), 3 - codon_snvs.place, 3) = codon_snvs.bases,
            true
        )
),

possible as (
    select
        dataset,
        sample_id,
        variant_id,
        count_if(is_in_codon and is_linked) as n_joined,
        coalesce(min(other_alt) filter (where other_place = 0 and is_linked), bases[1])
        || coalesce(min(other_alt) filter (where other_place = 1 and is_linked), bases[2])
        || coalesce(min(other_alt) filter (where other_place = 2 and is_linked), bases[3]) as with_others,
        -- Of two other bases at one place, we cannot tell which goes with this one.
        if(
            n_joined = count(distinct other_place) filter (where is_in_codon and is_linked),
            internal.amino_acid_with(with_others, place, any_value(alt), is_reverse),
            'X'
        ) as amino_acid
    from tried
    group by dataset, sample_id, variant_id, is_reverse, bases, place
    having bool_and(
            case
                when is_in_codon
                    then
                        bases[other_place + 1] = other_ref
                        and other_amino_acid in (
                            '?', internal.amino_acid_with(bases, other_place, other_alt, is_reverse)
                        )
                else is_same_residue is null
            end
        )
),

joined as (
    select
        dataset,
        sample_id,
        variant_id,
        coalesce(bool_or(possible.n_joined > 0), bool_or(pairs.is_same_residue and pairs.is_linked), false)
            as is_same_codon,
        case
            when count(distinct possible.amino_acid) = 1 and min(possible.amino_acid) != 'X'
                then internal.plain_substitution(min(pairs.residues[1] || pairs.residue) || min(possible.amino_acid))
            -- The source has joined them already.
            when
                count(possible.amino_acid) = 0
                and bool_and(pairs.protein_change = pairs.other_change) filter (where pairs.is_same_residue)
                then min(pairs.protein_change)
        end as protein_change
    from pairs
    left join possible using (dataset, sample_id, variant_id)
    group by dataset, sample_id, variant_id
)

select
    near.*,
    coalesce(joined.is_same_codon, false) as is_same_codon,
    if(joined.is_same_codon, joined.protein_change, null) as protein_change
from (
    select dataset, sample_id, variant_id, min(distance) = 1 as is_adjacent from internal.snv_pairs
    group by dataset, sample_id, variant_id
) as near
left join joined using (dataset, sample_id, variant_id)
