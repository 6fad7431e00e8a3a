// $rows: [type, head key, tail key, word, source, quality], the last three null where unknown
UNWIND $rows AS row
MATCH (head:Sense {key: row[1]})
MATCH (tail:Sense {key: row[2]})
CREATE (head)-[:$(row[0]) {word: row[3], source: row[4], quality: row[5], wsd: true}]->(tail)
