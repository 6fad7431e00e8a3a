// The senses with the given $keys, or all if that is null, in chunks of
// [key, lemma, pos, synset id, number, count, verb frames].
CALL () {
  UNWIND $keys AS key MATCH (sense:Sense {key: key}) RETURN sense
  UNION ALL
  WITH $keys AS keys WHERE keys IS NULL
  MATCH (sense:Sense) RETURN sense
}
WITH collect(sense) AS senses
UNWIND range(0, size(senses) - 1, 10000) AS at
CALL (senses, at) {
  UNWIND senses[at..at + 10000] AS sense
  MATCH (sense)<-[:HAS_SENSE]-(word:Word)
  MATCH (sense)-[:IN_SYNSET]->(synset:Synset)
  RETURN collect([sense.key, word.lemma, coalesce(word.pos, synset.pos), synset.id,
                  sense.number, coalesce(sense.count, 0), sense.frames]) AS rows
}
RETURN rows
