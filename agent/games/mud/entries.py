"""The kinds of entry that a profile is made of."""

import re
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, RootModel, field_validator

Words = Annotated[
    tuple[str, ...], BeforeValidator(lambda words: words.lower().split() if isinstance(words, str) else words)
]
Seconds = Annotated[float, Field(ge=0.001, le=60)]


def listed(value: Any) -> Any:
    """One text stands for a list of it, and an empty text for an empty list."""
    if isinstance(value, str):
        return [value] if value else []
    return value


Texts = Annotated[tuple[str, ...], BeforeValidator(listed)]


class Pattern(RootModel[tuple[re.Pattern[str], ...]]):
    """Any of several regular expressions."""

    @field_validator("root", mode="before")
    @classmethod
    def _compiled(cls, sources: Any) -> Any:
        try:
            return [re.compile(source, re.IGNORECASE) for source in listed(sources) if source]
        except (re.error, TypeError) as error:
            raise ValueError(f"not a regular expression ({error})") from None

    def __bool__(self) -> bool:
        return bool(self.root)

    def search(self, line: str) -> re.Match[str] | None:
        return next((found for pattern in self.root if (found := pattern.search(line))), None)

    def part(self, line: str, group: str) -> str | None:
        """That group of the match, or all of it if the pattern has no such group. None if there is no match."""
        found = self.search(line)
        return found and (found.groupdict().get(group, found[0]) or "")


class Table(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")
