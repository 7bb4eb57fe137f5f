-- Variants that liftover could not place, and why. One row per source and original variant.
select source, source_build, source_chrom, source_pos, source_ref, source_alt, consequence, reason
from liftover
where variant_id is null
