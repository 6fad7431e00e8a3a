"""Scoring against gold keys.

data = read_data_set("ALL.data.xml", "ALL.gold.key.txt")
result = evaluate(wsd.load(), data)  # raw=True starts from plain text
result.f1, result.total.precision, result.by("pos")["v"].f1, interval(result)
p_value(result, score(data, read_answers("other.key")))
"""

from wsd.evaluation.data import DataSet, answer, answers_of, read_data_set
from wsd.evaluation.keys import Answer, coarsen, format_key, read_answers, read_clusters, read_key
from wsd.evaluation.report import compare
from wsd.evaluation.scoring import Result, Score, evaluate, score
from wsd.evaluation.significance import interval, p_value

__all__ = [
    "Answer",
    "DataSet",
    "Result",
    "Score",
    "answer",
    "answers_of",
    "coarsen",
    "compare",
    "evaluate",
    "format_key",
    "interval",
    "p_value",
    "read_answers",
    "read_clusters",
    "read_data_set",
    "read_key",
    "score",
]
