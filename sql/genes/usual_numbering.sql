-- The genes that are numbered as papers do, whatever MANE or a source does. One row per gene.
select distinct gene, usual.transcript, why from raw.usual_numbering
