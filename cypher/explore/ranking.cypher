// The best senses of each word of a saved run.
// $run = null  the id of a saved run; the last one by default
// $top = 3  how many senses to show for each word
MATCH (run:Run {wsd: true})
WHERE $run IS NULL OR run.id = $run
WITH run ORDER BY run.id DESC LIMIT 1
MATCH (run)-[:HAS_TOKEN]->(token:Token)-[candidate:CANDIDATE]->(sense:Sense)-[:IN_SYNSET]->(synset:Synset)
WHERE candidate.rank <= $top
RETURN token.text AS word, candidate.rank AS rank, candidate.score AS score, sense.key AS key,
       synset.name AS name, synset.definition AS definition
ORDER BY token.position, rank
