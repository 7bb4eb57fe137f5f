-- Of the genes that have had one symbol, as in '12:KMT2D 19:KMT2B', the only one on a chromosome.
create macro internal.gene_on(chrom, on_chromosomes) as
case
    when len(string_split(' ' || on_chromosomes, ' ' || chrom || ':')) = 2
        then split_part(split_part(' ' || on_chromosomes, ' ' || chrom || ':', 2), ' ', 1)
end;
