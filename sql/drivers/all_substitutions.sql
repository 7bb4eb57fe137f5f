-- Every missense change of the proteins of $genes.
-- takes: nothing
select
    row_number() over (order by residues.gene, residues.place, others.mutant) as number,
    residues.gene,
    concat(residues.amino_acid, residues.place, others.mutant) as protein_change,
    null::varchar as variant_id,
    false as is_label
from internal.protein_residues as residues
cross join (select unnest(string_split('ACDEFGHIKLMNPQRSTVWY', '')) as mutant) as others
where list_contains($genes::varchar[], residues.gene)
    and residues.amino_acid not in (others.mutant, 'X', 'B', 'Z', 'O', 'J', '*')
