"""The released import path of `Recording`."""

from agent.recording.reader import Recording

__all__ = ["Recording"]
