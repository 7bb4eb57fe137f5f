select topic, subject, before, after from changes
order by topic = 'recurrent variant', topic, subject
limit 200
