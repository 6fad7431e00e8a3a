// What the database holds, for `wsd neo4j status`.
RETURN COUNT { (:Synset) } AS synsets,
       COUNT { (:Sense) } AS senses,
       COUNT { (:Word) } AS words,
       COUNT { (:Run {wsd: true}) } AS runs
