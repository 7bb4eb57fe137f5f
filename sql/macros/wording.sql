-- A few names for a sentence: a, b, c and 4 more.
create macro internal.some_of(names) as
array_to_string(list_sort(names)[:3], ', ') || if(len(names) > 3, concat(' and ', len(names) - 3, ' more'), '');

-- A number with its noun: 1 call, 1,200 calls.
create macro internal.n_of(number, noun) as format('{:,} {}{}', number::bigint, noun, if(number = 1, '', 's'));
