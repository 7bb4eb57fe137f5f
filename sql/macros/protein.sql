-- One spelling for protein changes: V600E, R213*, P18=.

create macro internal.one_letter_codes(change) as
array_to_string(
    list_transform(
        regexp_extract_all(change, '[A-Z][a-z]{2}|.'),
        lambda word: coalesce(
            string_split('ARNDCQEGHILKMFPSTWYVUX*', '')[list_position(
                [
                    'Ala', 'Arg', 'Asn', 'Asp', 'Cys', 'Gln', 'Glu', 'Gly', 'His', 'Ile', 'Leu', 'Lys', 'Met', 'Phe',
                    'Pro', 'Ser', 'Thr', 'Trp', 'Tyr', 'Val', 'Sec', 'Xaa', 'Ter'
                ],
                word
            )],
            word
        )
    ),
    ''
);

-- Three-letter codes in any letter case, as in VAL600GLU.
create macro internal.title_case_codes(change) as
case
    when regexp_full_match(change, '(?i)[a-z]{3}\d+[a-z]{3}') and not regexp_matches(change, '(?i)(del|dup)$')
        then upper(change[1]) || lower(change[2:-4]) || upper(change[-3]) || lower(change[-2:])
    when regexp_full_match(change, '[a-z]\d+[a-z*=]') then upper(change)
    else change
end;

create macro internal.plain_substitution(change) as
case
    when regexp_full_match(change, '[A-Z*]\d+[A-Z*]?') and change[-1] = change[1] then change[:-2] || '='
    when regexp_full_match(change, '[A-Z]\d+X') then change[:-2] || '*'
    when change not in ('', '?', '-', '=') then change
end;

create macro protein_change_of(text) as
case
    when regexp_full_match(text, 'p\.[A-Z]\d+([A-WY*=]|[A-Z]?fs\*?\d*)') and not ends_with(text, substr(text, 3, 1))
        then substr(text, 3)
    when text is not null
        -- The list binds each step's result to a name; nested macros would repeat their argument.
        then list_transform(
                list_transform(
                    [regexp_replace(replace(text, '%3D', '='), '^(.*:)?([pP]\.)?\(?|\)$', '', 'g')],
                    lambda bare: internal.one_letter_codes(internal.title_case_codes(bare))
                ),
                lambda short: internal.plain_substitution(short)
            )[1]
end;

create macro is_missense_change(change) as regexp_full_match(change, '[AC-IK-NP-WY]\d+[AC-IK-NP-WY]');

create macro residue_of(change) as try_cast(regexp_extract(change, '\d+') as integer);

-- Whether a protein has this amino acid at this residue. One with no known sequence could have any.
create macro internal.has_residue(sequence, residue, amino_acid) as
residue > 0 and coalesce(substr(sequence, residue, 1) = amino_acid, true);

-- The wild-type and the mutant amino acid as two letters; ? for one that is not known.
create macro internal.residue_pair(change) as
case
    when regexp_full_match(change, '[A-Z]\d+[A-Z*]') then left(change, 1) || right(change, 1)
    when regexp_full_match(change, '[A-Z]\d+=') then repeat(left(change, 1), 2)
    else '??'
end;
