-- The last stage for labels, and for tables of variants' genes. The models judge what each label means.
select file_id, line, fields, variant_id, gene, protein_changes, source_protein_change, skip_reason, fault, text
from previous
