"""Tests of a paper's claim that one method beats another."""

from benchmarks.common import table
from wsd.evaluation import Result, p_value


def claims(rows: list[tuple[str, Result, Result]]) -> str:
    """Return the table of claims, each with the result that should be the better and the other."""

    def row(claim: str, better: Result, other: Result) -> list[object]:
        p = p_value(better, other)
        verdict = "no clear difference" if p >= 0.05 else "holds" if better.f1 > other.f1 else "**reversed**"
        return [
            claim,
            f"{better.f1:.1f} against {other.f1:.1f}",
            f"{p:.3f}" if p >= 0.001 else "< 0.001",
            verdict,
        ]

    return table(["Claim", "F1", "p", "Here"], [row(*each) for each in rows])
