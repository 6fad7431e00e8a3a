// The synsets with the given $ids, or all if that is null, in chunks of
// [id, name, pos, lexname, lemmas, definition, examples].
// A Synset of the user's that touches no sense or synset is other data, and is left out.
CALL () {
  UNWIND $ids AS id MATCH (synset:Synset {id: id}) RETURN synset
  UNION ALL
  WITH $ids AS ids WHERE ids IS NULL
  MATCH (synset:Synset)
  WHERE CASE WHEN synset.wsd THEN true ELSE EXISTS { (synset)--(:Sense|Synset) } END
  RETURN synset
}
WITH collect(synset) AS synsets
UNWIND range(0, size(synsets) - 1, 5000) AS at
RETURN [synset IN synsets[at..at + 5000] | [
  synset.id,
  coalesce(synset.name, synset.id),
  coalesce(synset.pos, COLLECT { MATCH (synset)<-[:IN_SYNSET]-()<-[:HAS_SENSE]-(word:Word)
                                 RETURN word.pos ORDER BY word.pos }[0], 'n'),
  coalesce(synset.lexname, ''),
  coalesce(synset.lemmas, COLLECT { MATCH (synset)<-[:IN_SYNSET]-()<-[:HAS_SENSE]-(word:Word)
                                    RETURN word.lemma ORDER BY word.lemma }),
  coalesce(synset.definition, ''),
  coalesce(synset.examples, [])
]] AS rows
