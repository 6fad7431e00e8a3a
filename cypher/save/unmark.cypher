// Takes the last run's ranking off the senses and synsets.
MATCH (node:Ranked)
WHERE (node:Sense OR node:Synset) AND node.run IS NOT NULL
REMOVE node:Ranked:Chosen, node.score, node.rank, node.chosen, node.run
