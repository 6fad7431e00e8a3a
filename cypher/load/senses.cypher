// $rows: [key, lemma, pos, synset id, number, count, verb frames or null]
UNWIND $rows AS row
MATCH (synset:Synset {id: row[3]})
MERGE (word:Word {lemma: row[1], pos: row[2]})
ON CREATE SET word.wsd = true
CREATE (word)-[:HAS_SENSE {wsd: true}]->
       (:Sense {key: row[0], number: row[4], count: row[5], frames: row[6], wsd: true})
       -[:IN_SYNSET {wsd: true}]->(synset)
