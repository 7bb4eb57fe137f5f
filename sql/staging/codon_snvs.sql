-- Every SNV in every codon, on either strand. One row per codon, base, change and strand.
--
-- `bases`, `place`, ref and alt are as on the genome's forward strand; `place` counts from 0.
-- schema: internal
with bases as (
    select unnest(['A', 'C', 'G', 'T']) as base
),

codons as (
    select one.base || two.base || three.base as codon from bases as one
    cross join bases as two
    cross join bases as three
),

changes as (
    select codons.codon, phases.phase, bases.base, strands.is_reverse
    from codons
    cross join unnest([0, 1, 2]) as phases (phase)
    cross join bases
    cross join unnest([false, true]) as strands (is_reverse)
    where bases.base != codons.codon[phases.phase + 1]
)

select
    codon || '/' || internal.with_base(codon, phase, base) as codons,
    internal.amino_acid(codon) || internal.amino_acid(internal.with_base(codon, phase, base)) as residues,
    is_reverse,
    internal.on_strand(codon, is_reverse) as bases,
    if(is_reverse, 2 - phase, phase) as place,
    bases[place + 1] as ref,
    internal.on_strand(base, is_reverse) as alt
from changes
