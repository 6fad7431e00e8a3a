// The last step of clearing.
MATCH (lexicon:WsdLexicon)
DETACH DELETE lexicon
