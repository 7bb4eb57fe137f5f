-- Sequence Ontology terms.

create macro is_non_silent(term) as try_cast(term as so_term) <= 'protein_altering_variant'::so_term;

create macro is_coding(term) as try_cast(term as so_term) <= 'coding_sequence_variant'::so_term;

create macro internal.is_indel_term(term) as
term = 'frameshift_variant' or term between 'inframe_insertion'::so_term and 'conservative_inframe_deletion'::so_term;

-- Matches every line that has a coding term, and few others.
create macro internal.coding_pattern() as
'missense|synonymous|stop_|start_|frameshift|inframe|splice_|_codon_|protein_altering|coding_sequence'
|| '|exon_loss|transcript_a[bm]';

-- The term for any word of sql/load/words.toml.
create macro internal.term_of(word) as coalesce(try_cast(word as so_term), internal.consequence_meaning(word)::so_term);

-- Where nothing else says what a variant does, its protein change can.
create macro internal.term_of_change(change) as
case
    when is_missense_change(change) then 'missense_variant'
    when regexp_full_match(change, '[A-Z]\d+\*') then 'stop_gained'
    when contains(change, 'fs') then 'frameshift_variant'
    when ends_with(change, '=') then 'synonymous_variant'
    when regexp_full_match(change, '[A-Z]\d+(_[A-Z]\d+)?del[A-Z]*') then 'inframe_deletion'
    when regexp_full_match(change, '[A-Z]\d+(_[A-Z]\d+)?(ins|dup)[A-Z0-9]*') then 'inframe_insertion'
    when regexp_full_match(change, '[A-Z]\d+(_[A-Z]\d+)?(delins|>)[A-Z]+') then 'protein_altering_variant'
end::so_term;

create macro internal.terms_of(terms) as
list_transform(string_split_regex(terms, ' *[&,;+] *'), lambda word: internal.term_of(word));

create macro internal.most_severe(terms) as coalesce(try_cast(terms as so_term), list_min(internal.terms_of(terms)));

-- Sorts the records of one variant by their annotation, best first: present, canonical, most severe, first by name.
create macro internal.annotation_order(record) as (
    record.consequence is null and not record.is_unread, record.is_canonical is not true,
    record.consequence, record.transcript, record.gene, record.protein_change
);

-- A transcript that decays, or that is one of a coding gene's untranslated ones. A call on it can be coding on another.
create macro internal.is_doubtful_transcript(biotype, terms) as coalesce(
    contains(terms, 'NMD_transcript')
    or biotype in (
        'nonsense_mediated_decay', 'non_stop_decay', 'processed_transcript', 'retained_intron',
        'protein_coding_CDS_not_defined'
    ),
    false
);
