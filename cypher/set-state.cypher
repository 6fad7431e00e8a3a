// Records a change in what was loaded.
MATCH (lexicon:WsdLexicon)
SET lexicon += $state
