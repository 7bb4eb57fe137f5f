-- The smallest domain around each row of `located`, and its loaded $scores. One row per row and feature.
-- takes: located
with around as (
    select
        located.number,
        domains.last_residue - domains.first_residue + 1 as length,
        (located.place - domains.first_residue + 0.5) / length as position
    from located
    inner join
        domains
        on located.gene = domains.gene and located.place between domains.first_residue and domains.last_residue
    qualify row_number() over (partition by located.number order by length, domains.first_residue) = 1
),

named as (
    select * from scores
    where list_contains($scores::varchar[], predictor)
),

matches as (
    select located.number, named.predictor, named.score from located
    inner join named using (variant_id)
    union all
    select located.number, changes.predictor, changes.score from located
    inner join (select *, unnest(protein_changes) as protein_change from named) as changes using (gene, protein_change)
)

select number, unnest(['domain_length', 'domain_position']) as name, unnest([length, position]) as value from around
union all
select number, 'score_' || predictor as name, max(score) as value from matches
group by number, predictor
