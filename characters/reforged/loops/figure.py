from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self

from .models import Loop


@dataclass(frozen=True)
class Figure:
    """A Loop as it is drawn: a finished one, or one that a conversation is still filling in."""

    kind: str
    name: str
    hooks: Sequence[str]
    edges: Sequence[str]
    source: str
    reset: str
    loop: Loop | None = None

    @classmethod
    def of(cls, loop: Loop) -> Self:
        traces = [trace for trace in loop.traces.all() if not trace.archived]
        hooks = [trace.phrase for trace in traces if not trace.positive]
        edges = [trace.phrase for trace in traces if trace.positive]
        return cls(loop.kind, loop.name, hooks, edges, loop.source_name, loop.reset, loop)

    @classmethod
    def sketch(cls, kind: str, words: Mapping[str, str]) -> Self:
        name, hook, edge, source, reset = (
            words.get(kind + part, "") for part in ("", "_hook", "_edge", "_source", "_reset")
        )
        if kind == Loop.Kind.GROUP:
            name, source = "Resonance", "Veil"
        return cls(kind, name, [hook] * bool(hook), [edge] * bool(edge), source, reset)
