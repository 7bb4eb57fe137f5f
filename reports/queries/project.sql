select * replace (strftime(built_at, '%Y-%m-%d %H:%M') as built_at) from project
