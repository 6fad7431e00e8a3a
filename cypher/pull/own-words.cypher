// The lemmas of the words that the user added.
MATCH (word:Word)
WHERE word.wsd IS NULL AND EXISTS { (word)-[:HAS_SENSE]->(:Sense)-[:IN_SYNSET]->(:Synset) }
RETURN word.lemma AS lemma, word.pos AS pos
