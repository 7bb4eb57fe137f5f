-- The lines of label sources that are in no benchmark, and why. One row per line.
select source, line, gene, protein_change, variant_id, label, disease, reason
from labels
where reason is not null
