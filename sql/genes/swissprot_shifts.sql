-- By how much Swiss-Prot's numbers exceed the usual ones, from its residue from_residue on.
-- One row per gene where they do.
-- schema: internal
select distinct written as gene, usual.swissprot.shift, usual.swissprot.from_residue from raw.usual_numbering
where usual.swissprot.shift != 0
