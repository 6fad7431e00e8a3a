// The senses of the words with the given $lemmas, or all if that is null, in chunks of
// [key, lemma, pos, synset id, number, count, verb frames].
CALL () {
  UNWIND $lemmas AS lemma
  MATCH (word:Word {lemma: lemma})-[:HAS_SENSE]->(sense:Sense) WHERE word.pos IS NOT NULL
  RETURN DISTINCT sense
  UNION ALL
  WITH $lemmas AS lemmas WHERE lemmas IS NULL
  MATCH (sense:Sense) RETURN sense
}
WITH collect(sense) AS senses
UNWIND range(0, size(senses) - 1, 10000) AS at
CALL (senses, at) {
  UNWIND senses[at..at + 10000] AS sense
  MATCH (sense)<-[:HAS_SENSE]-(word:Word)
  MATCH (sense)-[:IN_SYNSET]->(synset:Synset)
  RETURN collect([sense.key, word.lemma, word.pos, synset.id,
                  sense.number, coalesce(sense.count, 0), sense.frames]) AS rows
}
RETURN rows
