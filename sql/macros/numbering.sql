-- The usual numbering of the genes in sql/load/usual_numbering.toml. `usual` is the column of raw.usual_numbering.

-- The same change, with its residues' numbers lowered.
create macro internal.renumbered(change, shift) as
regexp_extract(change, '^\D*') || (residue_of(change) - shift)
|| coalesce(regexp_extract(change, '^\D*\d+(_\D?)\d', 1) || (residue_of(split_part(change, '_', 2)) - shift), '')
|| regexp_replace(change, '^\D*\d+(_\D?\d+)?', '');

create macro internal.is_within(usual, chrom, pos) as
coalesce(chrom = usual.chrom and pos between usual.first_pos - 2 and usual.last_pos + 2, false);

-- The residue nearest to a position, and how many bases away it is.
create macro internal.nearest_residue(usual, pos) as
list_min(list_transform(
    usual.exons,
    lambda exon: {
        'distance': greatest(exon.first_pos - pos, pos - exon.last_pos, 0),
        'residue': usual.first_residue + (
            exon.cds_offset + least(
                greatest(if(usual.is_reverse, exon.last_pos - pos, pos - exon.first_pos), 0),
                exon.last_pos - exon.first_pos
            )
        ) // 3
    }
));

-- Of the numberings in use, the one by which a residue's number is nearest to `excess` above the usual one.
create macro internal.likeliest_shift(usual, excess) as
list_min(list_transform(list_append(usual.shifts, 0), lambda shift: { 'miss': abs(excess - shift), 'shift': shift }));

-- The name of an SNV's change. One in an exon that the usual transcript lacks has none.
create macro internal.usual_substitution(usual, pos, change) as
list_transform(
    list_filter([internal.nearest_residue(usual, pos)], lambda nearest: nearest.distance = 0),
    lambda own: regexp_replace(change, '\d+', own.residue::varchar)
)[1];
