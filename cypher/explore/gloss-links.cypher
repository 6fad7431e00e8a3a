// The senses that a sense's definition uses (out), and the definitions that use it (in).
// $sense  a sense key, or the id or name of a synset
// $limit = 100  the most links to show
CALL () {
  MATCH (synset:Synset {id: $sense}) RETURN synset
  UNION MATCH (synset:Synset {name: $sense}) RETURN synset
  UNION MATCH (:Sense {key: $sense})-[:IN_SYNSET]->(synset:Synset) RETURN synset
}
MATCH (synset)-[link:GLOSS]-(other:Synset)
RETURN CASE startNode(link) WHEN synset THEN 'out' ELSE 'in' END AS direction, link.word AS word,
       other.name AS name, link.source AS source, link.quality AS quality, other.definition AS definition
ORDER BY direction DESC, word, name
LIMIT $limit
