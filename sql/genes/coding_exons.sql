-- The coding exons of the gene model. One row per transcript and exon.
-- schema: internal
select chrom, exon.transcript, coalesce(gene_names.gene, exon.gene) as gene, exon
from (select chrom, bin, unnest(exons) as exon from raw.coding_bins) as binned
left join gene_names on upper(exon.gene) = gene_names.written
where exon.first_pos // 1024 = bin
