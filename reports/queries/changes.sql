select topic, subject, before, after from changes
order by topic, subject
limit 200
