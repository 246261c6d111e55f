"""Orders in plain words: reading them, and seeing them done."""

from agent.orders.results import Parsed, Question, Unclear, Understood

__all__ = ["Parsed", "Question", "Unclear", "Understood"]
