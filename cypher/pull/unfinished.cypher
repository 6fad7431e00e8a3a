// The user's senses that have a word or a synset, but not both.
MATCH (sense:Sense)
WHERE sense.wsd IS NULL
WITH sense, EXISTS { (sense)<-[:HAS_SENSE]-(:Word) } AS has_word
WHERE has_word <> EXISTS { (sense)-[:IN_SYNSET]->(:Synset) }
RETURN sense.key AS key, has_word
ORDER BY key
