select note, relation from doubts
union all
select note, 'predictor_metrics' as relation from internal.audit_notes
order by relation, note
