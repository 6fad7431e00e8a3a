// The user's own relationships, properties and labels that deleting wsd's nodes would take with them.
// $known: for each label whose nodes are to go, the properties that wsd writes.
MATCH (node:Word|Sense|Synset|IrregularForm|Run|Token|WsdLexicon {wsd: true})
WITH node, head([label IN labels(node) WHERE $known[label] IS NOT NULL]) AS label
WHERE label IS NOT NULL
CALL (node, label) {
  MATCH (node)-[link]-(other)
  // A relationship between two nodes that are both to go is listed once.
  WHERE link.wsd IS NULL
    AND (startNode(link) = node OR other.wsd IS NULL OR none(l IN labels(other) WHERE l IN keys($known)))
  RETURN 'relationship' AS kind, type(link) AS name
  UNION ALL
  MATCH (node)-[link {wsd: true}]->()
  UNWIND [key IN keys(link) WHERE NOT key IN $link_properties] AS key
  RETURN 'relationship property' AS kind, type(link) + '.' + key AS name
  UNION ALL
  UNWIND [key IN keys(node) WHERE NOT key IN $known[label]] AS name
  RETURN 'property' AS kind, name
  UNION ALL
  UNWIND [other IN labels(node) WHERE NOT other IN [label, 'Ranked', 'Chosen']] AS name
  RETURN 'label' AS kind, name
}
RETURN kind, name, label, count(*) AS count,
       min(toStringOrNull(coalesce(node.key, node.name, node.id, node.lemma, node.text))) AS example
ORDER BY kind, name, label
