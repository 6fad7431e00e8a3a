// Every link of a sense's synset and of the senses in it.
// $sense  a sense key, or the id or name of a synset
// $limit = 100  the most links to show
CALL () {
  MATCH (synset:Synset {id: $sense}) RETURN synset
  UNION MATCH (synset:Synset {name: $sense}) RETURN synset
  UNION MATCH (:Sense {key: $sense})-[:IN_SYNSET]->(synset:Synset) RETURN synset
}
UNWIND [synset] + [(synset)<-[:IN_SYNSET]-(sense:Sense) | sense] AS node
MATCH path = (node)-[link:!IN_SYNSET]-(other:Synset|Sense)
RETURN path, head([(other)-[:IN_SYNSET*0..1]->(its:Synset) | its.definition]) AS definition
ORDER BY type(link) = 'GLOSS', type(link), coalesce(other.name, other.key)
LIMIT $limit
