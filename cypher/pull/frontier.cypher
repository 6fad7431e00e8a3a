// For each of the synsets with the given $ids, the ids of the synsets that it or its senses link to.
// $types: the link types to follow, or null for all. With $among, links are followed forwards only.
UNWIND range(0, size($ids) - 1, 2000) AS at
CALL (at) {
  UNWIND range(at, at + size($ids[at..at + 2000]) - 1) AS place
  MATCH (synset:Synset {id: $ids[place]})
  UNWIND [synset] + [(synset)<-[:IN_SYNSET]-(sense:Sense)<-[:HAS_SENSE]-(:Word) | sense] AS node
  CALL (node) {
    MATCH (node)-[link]->(other) RETURN link, other
    UNION ALL
    WITH node WHERE NOT $among
    MATCH (node)<-[link]-(other) RETURN link, other
  }
  WITH place, link, other
  WHERE type(link) <> 'IN_SYNSET' AND ($types IS NULL OR type(link) IN $types)
  WITH place, CASE
    WHEN other:Synset THEN other.id
    WHEN other:Sense THEN head([(:Word)-[:HAS_SENSE]->(other)-[:IN_SYNSET]->(its:Synset) | its.id])
  END AS id
  WHERE id IS NOT NULL
  RETURN collect(place) AS places, collect(id) AS ids
}
RETURN places, ids
