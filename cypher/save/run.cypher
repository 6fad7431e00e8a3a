// Keeps a run and its tokens. Each token lists its senses and their scores, best first.
CREATE (run:Run $run)
SET run.saved = datetime(), run.wsd = true
WITH run
UNWIND $tokens AS properties
CREATE (run)-[:HAS_TOKEN {wsd: true}]->(token:Token)
SET token = properties
