-- EXPDRV. Experimentally validated drivers: the missense changes of CGI's catalogue. One row per change and allele.
select distinct gene, protein_change, variant_id
from labels
where label_set = 'EXPDRV' and reason is null
