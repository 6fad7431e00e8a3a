// The chains of hypernyms from a sense up to a root.
// $sense  a sense key, or the id or name of a synset
CALL () {
  MATCH (synset:Synset {id: $sense}) RETURN synset
  UNION MATCH (synset:Synset {name: $sense}) RETURN synset
  UNION MATCH (:Sense {key: $sense})-[:IN_SYNSET]->(synset:Synset) RETURN synset
}
MATCH path = (synset)-[:HYPERNYM|INSTANCE_HYPERNYM*0..]->(root:Synset)
WHERE NOT EXISTS { (root)-[:HYPERNYM|INSTANCE_HYPERNYM]->() }
RETURN path, length(path) AS steps
ORDER BY steps, [node IN nodes(path) | node.id]
