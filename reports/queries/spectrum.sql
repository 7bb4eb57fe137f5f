select
    format('{}: {:,} SNVs', cohort_names.name, (sum(spectrum.n_snvs) over (partition by cohort_names.name))::bigint)
        as name,
    spectrum.trinucleotide,
    spectrum.trinucleotide[3:5] as substitution,
    dense_rank() over (order by substitution, spectrum.trinucleotide) as place,
    spectrum.n_snvs,
    spectrum.share
from spectrum
inner join internal.cohort_names using (dataset, cohort)
where if($cohort = 'PANCAN', cohort != 'PANCAN' and cohort_names.size_rank <= 13, cohort = $cohort)
order by cohort_names.name, place
