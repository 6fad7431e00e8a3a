// The shortest paths between two senses. A link between senses takes three steps between their synsets.
// $from  a sense key, or the id or name of a synset
// $to  another
// $limit = 5  the most paths to show
CALL () {
  MATCH (a:Synset {id: $from}) RETURN a
  UNION MATCH (a:Synset {name: $from}) RETURN a
  UNION MATCH (:Sense {key: $from})-[:IN_SYNSET]->(a:Synset) RETURN a
}
CALL () {
  MATCH (b:Synset {id: $to}) RETURN b
  UNION MATCH (b:Synset {name: $to}) RETURN b
  UNION MATCH (:Sense {key: $to})-[:IN_SYNSET]->(b:Synset) RETURN b
}
WITH a, b WHERE a <> b
MATCH path = allShortestPaths((a)-[*..20]-(b))
WHERE all(node IN nodes(path) WHERE node:Synset OR node:Sense)
RETURN path, length(path) AS steps
ORDER BY [node IN nodes(path) | coalesce(node.id, node.key)]
LIMIT $limit
