// $rows: [type, head id, tail id, word, source, quality], the last three null where unknown
UNWIND $rows AS row
MATCH (head:Synset {id: row[1]})
MATCH (tail:Synset {id: row[2]})
CREATE (head)-[:$(row[0]) {word: row[3], source: row[4], quality: row[5], wsd: true}]->(tail)
