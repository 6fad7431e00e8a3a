// Deletes one saved run, whole.
MATCH (run:Run {wsd: true})
WITH run LIMIT 1
CALL (run) {
  MATCH (run)-[:HAS_TOKEN]->(token:Token {wsd: true})
  DETACH DELETE token
}
DETACH DELETE run
RETURN count(*) AS deleted
