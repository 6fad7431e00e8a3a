// $rows: [id, name, pos, lexname, lemmas, definition, examples]
UNWIND $rows AS row
CREATE (:Synset {id: row[0], name: row[1], pos: row[2], lexname: row[3], lemmas: row[4],
                 definition: row[5], examples: row[6], wsd: true})
