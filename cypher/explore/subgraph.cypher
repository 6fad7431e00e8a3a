// A saved run's words, their best senses, and the shortest paths that join the chosen synsets.
// $run = null  the id of a saved run; the last one by default
// $top = 2  how many senses to show for each word
// $depth = 2  the most links in a path, up to 3
// $paths = 2  the most paths between two synsets
// $words = 15  how many words to show, from the start of the run
MATCH (run:Run {wsd: true})
WHERE $run IS NULL OR run.id = $run
WITH run ORDER BY run.id DESC LIMIT 1
MATCH (run)-[:HAS_TOKEN]->(token:Token)
WITH token ORDER BY token.position LIMIT $words
WITH collect(token) AS tokens
CALL (tokens) {
  UNWIND tokens AS token
  MATCH path = (token)-[candidate:CANDIDATE]->(:Sense)-[:IN_SYNSET]->(:Synset)
  WHERE candidate.rank <= $top
  RETURN path ORDER BY token.position, candidate.rank
  UNION ALL
  UNWIND tokens AS token
  MATCH (token)-[:CANDIDATE {chosen: true}]->(:Sense)-[:IN_SYNSET]->(synset:Synset)
  WITH collect(DISTINCT synset) AS chosen
  UNWIND chosen AS a
  UNWIND [b IN chosen WHERE a.id < b.id] AS b
  CALL (a, b) {
    MATCH path = allShortestPaths((a)-[*..3]-(b))
    WHERE all(node IN nodes(path) WHERE node:Synset)
    RETURN path ORDER BY [node IN nodes(path) | node.id], [link IN relationships(path) | type(link)]
    LIMIT $paths
  }
  WITH path WHERE length(path) <= $depth
  RETURN path
}
RETURN path
