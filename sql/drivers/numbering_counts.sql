-- How many residues of the labels and of the calls had another isoform's number. One row per side.
-- takes: isoform_sites
select
    $benchmark as benchmark,
    if(numbering = 'labels', 'labels', 'calls') as side,
    count(*) as n_sites,
    count(*) filter (where place != residue) as n_renumbered,
    count(*) filter (where place is null) as n_unplaced
from isoform_sites
semi join internal.gene_proteins using (gene)
group by side
