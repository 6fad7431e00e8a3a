// Every irregular form, as [form, pos, lemma].
MATCH (irregular:IrregularForm)
RETURN collect([irregular.form, irregular.pos, irregular.lemma]) AS rows
