// Undoes schema.cypher.
DROP INDEX wsd_irregular_form IF EXISTS;
DROP INDEX wsd_synset_name IF EXISTS;
DROP CONSTRAINT wsd_word IF EXISTS;
DROP CONSTRAINT wsd_sense IF EXISTS;
DROP CONSTRAINT wsd_synset IF EXISTS;
DROP CONSTRAINT wsd_lexicon IF EXISTS;
