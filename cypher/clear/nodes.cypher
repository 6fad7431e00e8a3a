// Deletes a batch of the lexicon's nodes, with their relationships.
CALL () {
  MATCH (node:Word {wsd: true}) RETURN node
  UNION ALL MATCH (node:Sense {wsd: true}) RETURN node
  UNION ALL MATCH (node:Synset {wsd: true}) RETURN node
  UNION ALL MATCH (node:IrregularForm {wsd: true}) RETURN node
}
WITH node LIMIT $size
DETACH DELETE node
RETURN count(*) AS deleted
