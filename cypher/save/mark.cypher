// Puts the ranking of a $run on the senses and synsets. One that is a candidate twice gets its best.
MATCH (:Run {id: $run, wsd: true})-[:HAS_TOKEN]->(:Token)-[candidate:CANDIDATE]->(sense:Sense)
WITH sense, max(candidate.score) AS score, min(candidate.rank) AS rank
UNWIND [sense] + [(sense)-[:IN_SYNSET]->(synset:Synset) | synset] AS node
WITH node, max(score) AS score, min(rank) AS rank
SET node:Ranked, node.score = score, node.rank = rank, node.chosen = rank = 1, node.run = $run
WITH node WHERE rank = 1
SET node:Chosen
