// Joins the tokens of a $run to their senses, and returns one of the keys that no sense has.
MATCH (:Run {id: $run, wsd: true})-[:HAS_TOKEN]->(token:Token)
WHERE NOT EXISTS { (token)-[:CANDIDATE]->() }
UNWIND range(0, size(token.senses) - 1) AS at
OPTIONAL MATCH (sense:Sense {key: token.senses[at]})
FOREACH (found IN CASE WHEN sense IS NULL THEN [] ELSE [sense] END |
  CREATE (token)-[:CANDIDATE {score: token.scores[at], rank: at + 1, chosen: at = 0, wsd: true}]->(found))
RETURN min(CASE WHEN sense IS NULL THEN token.senses[at] END) AS missing
