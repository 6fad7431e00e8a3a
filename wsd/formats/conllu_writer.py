"""Writing CoNLL-U, with the senses in the MISC column."""

from itertools import groupby

from wsd.formats.conllu import Lines
from wsd.formats.writers import Writer, one_line, synonyms
from wsd.lexicon import Sense
from wsd.result import Tagged

_UPOS = {"n": "NOUN", "v": "VERB", "a": "ADJ", "r": "ADV"}
_OURS = ("Sense", "Synset", "SenseLexicon", "SenseConfidence", "SenseTied", "SenseScores", "SenseDefinition")
_OURS_AT_START = tuple(f"{name}=" for name in (*_OURS, "SenseSynonyms"))


def _value(text: str) -> str:
    return one_line(text).replace("\\", "\\\\").replace("|", "\\p")


class ConlluWriter(Writer):
    """CoNLL-U comes back as it was, but for its senses. Other input gets a line for each token."""

    extras = ("all_senses", "definitions", "synonyms", "ties")

    def describe(self, sense: Sense) -> str:
        values = {"Sense": sense.key, "Synset": sense.synset, "SenseLexicon": self.lexicon.info.id}
        if self.writing.definitions:
            values["SenseDefinition"] = sense.definition
        if self.writing.synonyms:
            values["SenseSynonyms"] = ",".join(synonyms(sense))
        return "|".join([f"{name}={_value(value)}" for name, value in values.items() if value])

    def _senses(self, tagged: Tagged) -> dict[int, str]:
        """Return the attributes of each tagged token, by its place."""
        senses, places, keys = {}, tagged.places.tolist(), self.lexicon.sense_key
        candidates = self.candidates(tagged) if self.writing.all_senses else []
        for at, _, row, confidence in self.words(tagged):
            misc = f"{self.fragment(row)}|SenseConfidence={confidence}"
            if self.writing.ties and tagged.tied[at]:
                misc += "|SenseTied=Yes"
            if candidates:
                misc += "|SenseScores=" + _value(
                    ",".join([f"{keys[r]}/{score}" for r, score in candidates[at]])
                )
            senses[places[at]] = misc
        return senses

    def render(self, tagged: Tagged) -> bytes:
        source, senses = tagged.document.source, self._senses(tagged)
        lines = _amended(source, senses) if isinstance(source, Lines) else _written(tagged, senses)
        return "".join([f"{line}\n" for line in lines]).encode()


def _amended(source: Lines, senses: dict[int, str]) -> list[str]:
    """Return the input's lines with new senses in place of any that an earlier run left."""
    lines, new = list(source.lines), {source.of_token[place]: misc for place, misc in senses.items()}
    for at, line in enumerate(lines):
        if at in new or ("SenseLexicon=" in line and line[:1].isdigit()):
            columns, _, misc = line.rpartition("\t")
            kept = [part for part in misc.split("|") if part != "_" and not part.startswith(_OURS_AT_START)]
            lines[at] = f"{columns}\t{'|'.join(filter(None, [*kept, new.get(at)])) or '_'}"
    return lines


def _written(tagged: Tagged, senses: dict[int, str]) -> list[str]:
    tokens, id = tagged.tokens, one_line(tagged.id)
    lines, stem = [f"# newdoc id = {id}"] if tokens else [], id.replace(" ", "_")
    chosen = dict(zip(tagged.places.tolist(), tagged.senses[tagged.chosen].tolist(), strict=True))
    lexicon = tagged.lexicon
    for number, (_, group) in enumerate(groupby(range(len(tokens)), lambda place: tokens[place].sentence), 1):
        places = list(group)
        text = one_line(tagged.text[tokens[places[0]].start : tokens[places[-1]].end])
        lines += [f"# sent_id = {stem}.s{number}", f"# text = {text}"]
        for count, place in enumerate(places, 1):
            token = tokens[place]
            misc = f"TokenRange={token.start}:{token.end}"
            if place + 1 < len(tokens) and tokens[place + 1].start == token.end:
                misc = f"SpaceAfter=No|{misc}"
            pos = token.pos
            if place in senses:  # the lexicon may have the word only in another part of speech
                misc, pos = (
                    f"{misc}|{senses[place]}",
                    chr(lexicon.word_pos[lexicon.sense_word[chosen[place]]]),
                )
            form, lemma = one_line(token.text) or "_", token.lemma or "_"
            lines.append(f"{count}\t{form}\t{lemma}\t{_UPOS.get(pos, '_')}\t_\t_\t_\t_\t_\t{misc}")
        lines.append("")
    return lines
