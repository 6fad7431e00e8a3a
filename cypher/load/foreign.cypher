// The ids of the synsets and senses that wsd did not write. A lexicon must not use them.
RETURN COLLECT { MATCH (synset:Synset) WHERE synset.wsd IS NULL RETURN toStringOrNull(synset.id) } AS synsets,
       COLLECT { MATCH (sense:Sense) WHERE sense.wsd IS NULL RETURN toStringOrNull(sense.key) } AS senses
