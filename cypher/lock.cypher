// Every writer takes this lock first, and holds it until its transaction ends.
MATCH (lexicon:WsdLexicon)
SET lexicon.lock = true
REMOVE lexicon.lock
RETURN properties(lexicon) AS state
