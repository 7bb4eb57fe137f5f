-- Add each panel's genes as a source, so that its donors count only for those genes.
select format('Panel {} is used by {:,} samples, but is not loaded.', panel, count(*)) as fault
from samples
anti join panel_genes using (panel)
where panel is not null
group by panel
order by panel
