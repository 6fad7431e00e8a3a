// Constraints and indexes. docs/neo4j.md describes the graph.
CREATE CONSTRAINT wsd_lexicon IF NOT EXISTS FOR (lexicon:WsdLexicon) REQUIRE lexicon.wsd IS UNIQUE;
CREATE CONSTRAINT wsd_synset IF NOT EXISTS FOR (synset:Synset) REQUIRE synset.id IS UNIQUE;
CREATE CONSTRAINT wsd_sense IF NOT EXISTS FOR (sense:Sense) REQUIRE sense.key IS UNIQUE;
CREATE CONSTRAINT wsd_word IF NOT EXISTS FOR (word:Word) REQUIRE (word.lemma, word.pos) IS UNIQUE;
CREATE INDEX wsd_synset_name IF NOT EXISTS FOR (synset:Synset) ON (synset.name);
CREATE INDEX wsd_irregular_form IF NOT EXISTS FOR (irregular:IrregularForm) ON (irregular.form);
