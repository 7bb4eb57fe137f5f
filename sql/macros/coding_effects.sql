-- Adds to a relation with pos, ref, alt and one `exon` of coding_bins the variant's `effect` on that exon's transcript.
-- Names follow HGVS: a change in a repeat goes as far toward the protein's end as it can.
create macro internal.with_coding_effect(relation) as table
    with placed as (
        select
            own.*,
            transcripts.transcript as model_transcript,
            transcripts.coding_sequence,
            transcripts.has_start,
            if(own.ref = '-', 0, strlen(own.ref)) as n_gone,
            if(own.alt = '-', 0, strlen(own.alt)) - n_gone as n_gained,
            own.exon.last_pos - own.exon.first_pos + 1 as exon_length,
            -- How many of the exon's bases come before the change.
            if(
                own.exon.is_reverse,
                own.exon.last_pos - own.pos - strlen(own.ref) + 1,
                own.pos - own.exon.first_pos + (own.ref = '-')::integer
            ) as n_before
        from query_table(relation) as own
        left join raw.coding_transcripts as transcripts on same(own.exon.number, transcripts.number)
    ),

    bounded as (
        select
            *,
            case
                when n_before >= 0 and n_before + n_gone <= exon_length then null
                when n_gone = 0 and (n_before = -2 or n_before = exon_length + 2) then 'splice_region_variant'
                when n_before < 0 and exon.has_acceptor then 'splice_acceptor_variant'
                when n_before + n_gone > exon_length and exon.has_donor then 'splice_donor_variant'
                when n_before < 0 and exon.cds_offset = 0 and has_start then 'start_lost'
                when exon.cds_offset + n_before + n_gone > strlen(coding_sequence) then 'stop_lost'
                when exon is not null then 'coding_sequence_variant'
            end as beyond_exon,
            (exon.cds_offset + n_before) // 3 as n_codons_before,
            (exon.cds_offset + n_before) % 3 as phase,
            (phase + n_gone + 2) // 3 as n_codons
        from placed
    ),

    -- The codons that change, and for an indel enough of those after them to find where the protein first differs.
    codons as (
        select
            *,
            case
                when beyond_exon is null
                    then substr(
                            coding_sequence, 3 * n_codons_before + 1,
                            3 * (n_codons + case when n_gained = 0 then 0 when n_gained % 3 = 0 then 100 else 12 end)
                        )
            end as old_bases
        from bounded
    ),

    changed as (
        select
            *,
            left(old_bases, phase) || internal.on_strand(if(alt = '-', '', alt), exon.is_reverse)
            || substr(old_bases, phase + n_gone + 1) as new_bases,
            internal.translated(old_bases) as by_code
        from codons
    ),

    -- The gene model outranks the code: its start codon gives M, and a stop that it reads through is selenocysteine.
    residues as (
        select
            *,
            case
                when n_codons_before = 0 and has_start then 'M' || substr(by_code, 2)
                when not contains(by_code, '*') then by_code
                when 3 * n_codons_before + strlen(old_bases) < strlen(coding_sequence) then replace(by_code, '*', 'U')
                else replace(by_code[:-2], '*', 'U') || by_code[-1]
            end as old_residues,
            internal.translated(new_bases) as new_residues
        from changed
    ),

    compared as (
        select
            *,
            case
                when strlen(old_bases) > 3 or n_gained != 0 then internal.n_shared(old_residues, new_residues) else 0
            end
                as n_same,
            case
                when n_gained % 3 = 0 and (n_codons > 1 or n_gained != 0)
                    then internal.n_shared(
                            reverse(left(old_residues, n_codons)), reverse(left(new_residues, n_codons + n_gained // 3))
                        )
                else 0
            end as n_same_at_end
        from residues
    ),

    trimmed as (
        select
            *,
            n_codons_before + n_same + 1 as residue,
            if(n_gained % 3 = 0, greatest(n_codons - n_same - n_same_at_end, -n_gained // 3, 0), 1) as n_replaced,
            substr(old_residues, n_same + 1, n_replaced) as gone,
            substr(new_residues, n_same + 1, if(n_gained % 3 = 0, n_replaced + n_gained // 3, 1)) as added
        from compared
    ),

    judged as (
        select
            *,
            case
                when beyond_exon is not null or exon is null then beyond_exon
                when n_gone = 0 and exon.cds_offset + n_before in (0, strlen(coding_sequence)) then null
                when residue = 1 and has_start and gone != added then 'start_lost'
                when n_gained % 3 != 0 then 'frameshift_variant'
                when contains(gone || added, 'X') or old_residues = '' then 'coding_sequence_variant'
                when old_residues = new_residues or (gone = '' and ends_with(left(old_residues, n_same), '*'))
                    then if(contains(old_residues, '*'), 'stop_retained_variant', 'synonymous_variant')
                when contains(gone, '*') and not contains(added, '*') then 'stop_lost'
                when contains(added, '*') then 'stop_gained'
                when n_gained > 0 then 'inframe_insertion'
                when n_gained < 0 then 'inframe_deletion'
                else 'missense_variant'
            end as term,
            case
                when gone = '' and added != ''
                    then internal.translated(substr(
                            coding_sequence, 3 * greatest(residue - 1 - strlen(added), 0) + 1,
                            3 * least(strlen(added), residue - 1)
                        ))
            end as preceding_residues
        from trimmed
    )

    select
        * exclude (
            model_transcript, coding_sequence, has_start, n_gone, n_gained, exon_length, n_before, beyond_exon,
            n_codons_before, phase, n_codons, old_bases, new_bases, by_code, old_residues, new_residues, n_same,
            n_same_at_end, residue, n_replaced, gone, added, term, preceding_residues
        ),
        {
            'transcript': model_transcript,
            'gene': exon.gene,
            'consequence': term::so_term,
            'protein_change': case
                when term = 'start_lost' and (n_gained != 0 or beyond_exon is not null) then 'M1?'
                when term is null or beyond_exon is not null or contains(gone || added, 'X') then null
                when n_gained % 3 != 0 then nullif(gone, '') || residue || if(added = '*', '*', 'fs')
                when term in ('synonymous_variant', 'stop_retained_variant')
                    then internal.stretch(n_codons_before + 1, left(old_residues, greatest(n_codons, 1))) || '='
                when starts_with(added, '*') then substr(old_residues, n_same + 1, 1) || residue || '*'
                when gone != '' then internal.replacement(residue, gone, added)
                when added = preceding_residues then internal.stretch(residue - strlen(added), added) || 'dup'
                else
                    internal.stretch(residue - 1, right(preceding_residues, 1) || substr(old_residues, n_same + 1, 1))
                    || 'ins' || internal.until_stop(added)
            end,
            'codons': case when n_gone = 1 and n_gained = 0 then old_bases || '/' || new_bases end,
            'residue': (exon.cds_offset + least(greatest(n_before - (n_gone = 0)::integer, 0), exon_length - 1))
            // 3
            + 1
        } as effect
    from judged;
