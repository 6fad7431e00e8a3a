// The words for which two runs of the same text chose different senses.
// $first = null  the id of a saved run; by default the latest before the second on the same text
// $second = null  the id of another; the last one by default
MATCH (second:Run {wsd: true})
WHERE $second IS NULL OR second.id = $second
WITH second ORDER BY second.id DESC LIMIT 1
MATCH (first:Run {wsd: true, text: second.text})
WHERE first.id = $first OR ($first IS NULL AND first.id < second.id)
WITH first, second ORDER BY first.id DESC LIMIT 1
UNWIND [first, second] AS run
MATCH (run)-[:HAS_TOKEN]->(token:Token)
WITH first, second, token.offset AS offset, token.text AS word,
     max(CASE run WHEN first THEN token.senses[0] END) AS first_key,
     max(CASE run WHEN second THEN token.senses[0] END) AS second_key
WHERE first_key <> second_key
OPTIONAL MATCH (:Sense {key: first_key})-[:IN_SYNSET]->(a:Synset)
OPTIONAL MATCH (:Sense {key: second_key})-[:IN_SYNSET]->(b:Synset)
RETURN word, offset, first.id AS first, first_key, a.definition AS first_definition,
       second.id AS second, second_key, b.definition AS second_definition
ORDER BY offset
