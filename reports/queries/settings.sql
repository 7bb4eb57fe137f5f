select name as setting, value from recorded_settings
order by name
