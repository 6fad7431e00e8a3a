// The saved runs, oldest first: all, or the one with a $uuid.
MATCH (run:Run {wsd: true})
WHERE $uuid IS NULL OR run.uuid = $uuid
RETURN run.id AS id
ORDER BY id
