// $rows: [form, pos, lemma]
UNWIND $rows AS row
CREATE (:IrregularForm {form: row[0], pos: row[1], lemma: row[2], wsd: true})
