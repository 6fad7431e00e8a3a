// Claims an empty database for a lexicon.
MERGE (lexicon:WsdLexicon {wsd: true})
ON CREATE SET lexicon += $state, lexicon.last_run = 0
