-- What a variant does to the coding exons of the gene model.

-- The standard genetic code.
create macro internal.amino_acid(codon) as
case
    when regexp_full_match(codon, '[ACGT]{3}')
        then substr(
                'KNKNTTTTRSRSIIMIQHQHPPPPRRRRLLLLEDEDAAAAGGGGVVVV*Y*YSSSS*CWCLFLF',
                16 * strpos('ACGT', codon[1]) + 4 * strpos('ACGT', codon[2]) + strpos('ACGT', codon[3]) - 20,
                1
            )
end;

-- A position's 0-based place in its exon, in the direction of translation.
create macro internal.place_in_exon(exon, pos) as if(exon.is_reverse, exon.last_pos - pos, pos - exon.first_pos);

create macro internal.codon_change(exon, place, base) as
list_transform(
    [substr(exon.bases, place + 3 - (exon.cds_offset + place) % 3, 3)],
    lambda codon: {
        'old': internal.amino_acid(codon),
        'residue': (exon.cds_offset + place) // 3 + 1,
        'new': internal.amino_acid(
            left(codon, (exon.cds_offset + place) % 3) || base || substr(codon, (exon.cds_offset + place) % 3 + 2)
        )
    }
)[1];

create macro internal.codon_consequence(change) as
case
    when change.old is null then 'coding_sequence_variant'
    when change.old = change.new then if(change.old = '*', 'stop_retained_variant', 'synonymous_variant')
    when change.old = '*' then 'stop_lost'
    when change.new = '*' then 'stop_gained'
    when change.residue = 1 and change.old = 'M' then 'start_lost'
    else 'missense_variant'
end;

-- The effect on each transcript among these exons, to be sorted best first as in `effects`.
-- Only SNVs get a protein change. Other changes are judged by where they start and by their length.
create macro internal.coding_effects(exons, pos, ref, alt) as
list_transform(
    list_transform(
        list_filter(
            exons,
            lambda exon: internal.place_in_exon(exon, pos)
            between if(exon.is_first, 0, -2) and exon.last_pos - exon.first_pos + if(exon.is_last, 0, 2)
        ),
        lambda near: {
            'exon': near,
            'place': internal.place_in_exon(near, pos),
            'change': case
                when is_snv(ref, alt) and pos between near.first_pos and near.last_pos
                    then internal.codon_change(
                            near, internal.place_in_exon(near, pos), if(near.is_reverse, reverse_complement(alt), alt)
                        )
            end
        }
    ),
    lambda hit: {
        'is_not_canonical': not hit.exon.is_canonical,
        'consequence': case
            when hit.place < 0 then 'splice_acceptor_variant'
            when hit.place > hit.exon.last_pos - hit.exon.first_pos then 'splice_donor_variant'
            when is_snv(ref, alt) then internal.codon_consequence(hit.change)
            when (strlen(trim(ref, '-')) - strlen(trim(alt, '-'))) % 3 != 0 then 'frameshift_variant'
            when strlen(ref) > strlen(alt) then 'inframe_deletion'
            when strlen(ref) < strlen(alt) then 'inframe_insertion'
            else 'coding_sequence_variant'
        end::so_term,
        'transcript': hit.exon.transcript,
        'gene': hit.exon.gene,
        'protein_change': hit.change.old || hit.change.residue
        || if(hit.change.old = hit.change.new, '=', hit.change.new)
    }
);
