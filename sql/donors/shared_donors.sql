-- Donors who are in more than one dataset, so that one is no independent test of the other.
-- One row per donor and ordered pair of datasets. Donors match by id.
select
    one.donor_id,
    one.dataset,
    other.dataset as other_dataset
from donors as one
inner join donors as other on one.donor_id = other.donor_id and one.dataset != other.dataset
