-- A cancer type as the warehouse spells it.
create macro internal.cancer_type_named(spelling) as
coalesce(
    (
        select known.name from internal.cancer_type_names as known
        where known.written = lower(spelling)
    ), spelling, 'UNKNOWN'
);
