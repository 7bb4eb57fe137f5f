select name as setting, value from raw.recorded_settings
order by name
