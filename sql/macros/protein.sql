-- One spelling for protein changes: V600E, R213*, P18=, W288fs, E746_A750del, L747_P753delinsS, A767_V769dup.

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
    when
        regexp_full_match(
            change,
            '(?i)(\d*(ala|arg|asn|asp|cys|gln|glu|gly|his|ile|leu|lys|met|phe|pro|ser|thr|trp|tyr|val|sec|xaa|ter)){2}'
        )
        and regexp_full_match(change, '\D{3}\d+\D{3}')
        then upper(change[1]) || lower(change[2:-4]) || upper(change[-3]) || lower(change[-2:])
    when regexp_full_match(change, '[a-z]\d+[a-z*=]?') then upper(change)
    else change
end;

create macro internal.plain_substitution(change) as
case
    when regexp_full_match(change, '[A-Z*]\d+[A-Z*]?') and change[-1] = change[1] then change[:-2] || '='
    when regexp_full_match(change, '[A-Z]\d+X') then change[:-2] || '*'
    when regexp_full_match(change, 'X\d+[A-Z]') then '*' || change[2:]
    when change not in ('', '?', '-', '=') then change
end;

-- Some residues, by the first and the last: V600, or E746_A750.
create macro internal.stretch(residue, residues) as
left(residues, 1) || residue
|| if(strlen(residues) > 1, '_' || right(residues, 1) || (residue + strlen(residues) - 1), '');

create macro internal.until_stop(residues) as regexp_replace(residues, '\*.*', '*');

create macro internal.replacement(residue, gone, added) as
case
    when strlen(gone) = 1 and strlen(added) = 1 then gone || residue || if(gone = added, '=', added)
    else internal.stretch(residue, gone) || if(added = '', 'del', 'delins' || internal.until_stop(added))
end;

-- Oncotator, ICGC and bcftools list the residues, also some that stay: ELREA746del, or KELREA745K.
-- These two drop those that stay at the start, and name the rest without those that stay at the end.
create macro internal.from_first_change(listed) as {
    'at': try_cast(listed.residue as bigint) + internal.n_shared(listed.old[:-2], listed.new),
    'old': listed.old[internal.n_shared(listed.old[:-2], listed.new) + 1:],
    'new': listed.new[internal.n_shared(listed.old[:-2], listed.new) + 1:]
};

create macro internal.listed_change(rest, n_last) as
internal.replacement(rest.at, rest.old[:-n_last - 1], rest.new[:-n_last - 1]);

-- Without what not every tool writes: how a frameshift or a lost stop goes on, and the residues that go or double.
create macro internal.without_details(change) as
regexp_replace(regexp_replace(regexp_replace(regexp_replace(regexp_replace(regexp_replace(
    change,
    '^([A-Z*])[A-Z*]*(\d+).*fs.*', '\1\2fs'
),
'^[A-Z](\d+_splice)', 'X\1'),
'^(\d+)(?:_\d+)?([A-Z*]+)>([A-Z*]+)$', '\2\1\3'),
'(\d)(?:del[A-Z\d]+ins|>)', '\1delins'),
'(del|dup)[A-Z\d]+$', '\1'),
'ext.*', '');

-- The first three cases are VEP's usual forms, which need little work.
create macro protein_change_of(text) as
case
    when regexp_full_match(text, 'p\.[A-WY]\d+[A-WY*=]') and not ends_with(text, substr(text, 3, 1))
        then substr(text, 3)
    when regexp_full_match(text, 'p\.[A-Z*]\d+[A-Z]?fs.*') then regexp_extract(text, '[A-Z*]\d+') || 'fs'
    when regexp_full_match(
            text, 'p\.([A-Z*]\d+(_[A-Z]\d+)?(del|dup|(del)?ins[A-Z*]+|[=?])|X\d+_splice|\*\d+[A-Z]ext.*)'
        )
        then split_part(substr(text, 3), 'ext', 1)
    when text is not null
        -- The list binds each step's result to a name; nested macros would repeat their argument.
        then list_transform(
                list_transform(
                    list_transform(
                        list_transform(
                            [regexp_replace(replace(text, '%3D', '='), '^(.*:)?([pP]\.)?\(?|\)$', '', 'g')],
                            lambda bare: internal.without_details(
                                internal.one_letter_codes(internal.title_case_codes(bare))
                            )
                        ),
                        lambda short: {
                            'short': short,
                            'listed': case
                                when regexp_full_match(short, '[A-Z*]{2,}\d{1,9}(del|[A-Z*]+)|[A-Z*]\d{1,9}[A-Z*]{2,}')
                                    then regexp_extract(short, '(\D+)(\d+)([A-Z*]*)', ['old', 'residue', 'new'])
                            end
                        }
                    ),
                    lambda parsed: { 'short': parsed.short, 'rest': internal.from_first_change(parsed.listed) }
                ),
                lambda own: coalesce(
                    internal.listed_change(
                        own.rest, internal.n_shared(reverse(own.rest.old[2:]), reverse(own.rest.new))
                    ),
                    internal.plain_substitution(own.short)
                )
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
    when regexp_full_match(change, '[A-Z*]\d+[A-Z*]') then left(change, 1) || right(change, 1)
    when regexp_full_match(change, '[A-Z*]\d+=') then repeat(left(change, 1), 2)
    else '??'
end;

-- Oncotator names an insertion without its residues, as in 770_771insSVD, and VEP a few changes with a question mark.
create macro internal.is_whole_name(change) as regexp_full_match(change, '[A-Z*]\d+[^?\d][^?]*');

-- A change in our spelling, or a residue alone.
create macro internal.is_change(name) as
coalesce(
    regexp_full_match(name, '[A-Z*]\d{1,6}(_[A-Z*]\d+)?([AC-IK-NP-WY*=?]|fs|del|dup|_splice|(del)?ins[A-Z*]+)?'), false
);
