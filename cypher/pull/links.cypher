// Every relationship from a node with the $label Synset or Sense to another, in chunks of
// [type, head, tail, whether the tail is a sense, word, source, quality].
CALL () {
  WITH $label AS label WHERE label = 'Synset' MATCH (head:Synset) RETURN head
  UNION ALL
  WITH $label AS label WHERE label = 'Sense' MATCH (head:Sense) RETURN head
}
WITH collect(head) AS heads
UNWIND range(0, size(heads) - 1, 4000) AS at
CALL (heads, at) {
  UNWIND heads[at..at + 4000] AS head
  WITH head, CASE $label WHEN 'Sense' THEN head.key ELSE head.id END AS id
  MATCH (head)-[link]->(tail)
  WITH id, link, tail, tail:Sense AS sense
  WHERE sense OR (($label = 'Synset' OR type(link) <> 'IN_SYNSET') AND tail:Synset)
  RETURN collect([type(link), id, CASE WHEN sense THEN tail.key ELSE tail.id END, sense,
                  coalesce(link.word, ''), coalesce(link.source, ''), coalesce(link.quality, '')]) AS rows
}
RETURN rows
