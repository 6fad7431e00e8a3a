// What was loaded, and how far the load got.
MATCH (lexicon:WsdLexicon)
RETURN properties(lexicon) AS state
