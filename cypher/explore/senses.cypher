// The senses of a word, with the last run's scores.
// $word  a lemma
MATCH (word:Word)-[:HAS_SENSE]->(sense:Sense)-[:IN_SYNSET]->(synset:Synset)
WHERE word.lemma = replace(toLower(trim($word)), ' ', '_') AND word.pos IS NOT NULL
RETURN word.pos AS pos, sense.number AS number, sense.key AS key, synset.name AS name, sense.count AS count,
       sense.score AS score, synset.definition AS definition
ORDER BY pos, number
