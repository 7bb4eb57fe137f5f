-- Every coding base of `coding_genes`, with its codon and the five bases on either side. One row per gene and base.
--
-- `ref` is on the genome's forward strand; codon and context are as the gene is read.
select * from internal.sites_of('coding_genes')
