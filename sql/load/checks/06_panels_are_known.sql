-- Add each panel's genes as a source: a cBioPortal panel file, a table with the columns panel and gene, or a gene list
-- that the calls' source names in `panel`. If all genes were sequenced, set assay = "exome" in that source instead.
select
    format(
        'Panel {} is not loaded, and has too few donors to infer its genes from their calls: {:,}, where it takes 20.',
        panel, n_donors
    ) as fault
from panels
where is_inferred and n_donors < 20
order by panel
