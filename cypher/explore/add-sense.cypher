// Adds a sense of your own below a hypernym. Running it again adds nothing.
// $word  a lemma, old or new
// $hypernym  a sense key, or the id or name of a synset; it gives the part of speech
// $definition  what the word means
// $domain = "domain"  a name that tells this sense from your other senses of the word
// $count = 0  how common the sense is, on the scale of the word's other counts
CALL () {
  MATCH (hypernym:Synset {id: $hypernym}) RETURN hypernym
  UNION MATCH (hypernym:Synset {name: $hypernym}) RETURN hypernym
  UNION MATCH (:Sense {key: $hypernym})-[:IN_SYNSET]->(hypernym:Synset) RETURN hypernym
}
WITH hypernym, hypernym.pos AS pos, replace(toLower(trim($word)), ' ', '_') AS lemma
WHERE lemma <> ''
MERGE (word:Word {lemma: lemma, pos: pos})
MERGE (synset:Synset {id: $domain + '-' + lemma + '-' + pos})
SET synset += {name: lemma + '.' + pos + '.' + $domain, pos: pos, lexname: hypernym.lexname,
               lemmas: [lemma], definition: $definition}
MERGE (sense:Sense {key: lemma + '%' + pos + ':' + $domain})
SET sense.count = $count
MERGE (word)-[:HAS_SENSE]->(sense)
MERGE (sense)-[:IN_SYNSET]->(synset)
MERGE (synset)-[:HYPERNYM]->(hypernym)
RETURN sense.key AS key, synset.id AS synset, synset.name AS name, hypernym.name AS hypernym
