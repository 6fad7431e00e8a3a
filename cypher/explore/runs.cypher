// The saved runs, newest first.
// $limit = 20  the most runs to show
MATCH (run:Run {wsd: true})
WITH run ORDER BY run.id DESC LIMIT $limit
RETURN run.id AS run, toString(datetime.truncate('second', run.saved)) AS saved, run.method AS method,
       COUNT { (run)-[:HAS_TOKEN]->() } AS words, left(run.text, 60) AS text
