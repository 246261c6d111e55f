"""What a provider allows: the shipped table, with the user's own laid over it."""

from datetime import datetime, time, timedelta
from fnmatch import fnmatchcase
from math import inf
from pathlib import Path
from typing import Annotated, Any, Literal, Self
from zoneinfo import ZoneInfo

from pydantic import BaseModel, ConfigDict, Field, model_validator

from agent.core.text import read_toml
from agent.models.base import Model

SHIPPED = Path(__file__).parents[1] / "rules" / "limits.toml"

Amount = Annotated[float, Field(ge=0)]
Price = Annotated[float, Field(ge=0, allow_inf_nan=False)]


class Limits(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    requests_per_minute: Amount = inf
    tokens_per_minute: Amount = inf
    requests_per_day: Amount = inf
    day_zone: ZoneInfo = ZoneInfo("UTC")
    input_price: Price | None = None
    output_price: Price | None = None

    @model_validator(mode="after")
    def _both_prices(self) -> Self:
        if (self.input_price is None) != (self.output_price is None):
            raise ValueError("input_price and output_price go together")
        return self

    @property
    def ruled_out(self) -> bool:
        return 0 in (self.requests_per_minute, self.tokens_per_minute, self.requests_per_day)

    def cost(self, tokens_in: int, tokens_out: int) -> float:
        return (tokens_in * (self.input_price or 0) + tokens_out * (self.output_price or 0)) / 1e6

    def midnight(self, now: float) -> float:
        """When the provider's day ends."""
        tomorrow = datetime.fromtimestamp(now, self.day_zone).date() + timedelta(days=1)
        return datetime.combine(tomorrow, time(), self.day_zone).timestamp()


class Table(BaseModel):
    model_config = ConfigDict(extra="forbid")

    version: Literal[1] = 1
    hosted: Limits = Limits()
    models: dict[str, Limits] = {}

    def rows(self, spec: str) -> list[Limits]:
        """Those that apply, the most exact last. A Gemini id may be written without `gemini:`, and so on."""
        spec = spec.lower()
        names = spec, spec.partition(":")[2]
        fitting = [row for row in self.models if any(fnmatchcase(name, row.strip().lower()) for name in names)]
        fitting.sort(key=lambda row: ("*" not in row and "?" not in row, len(row)))
        return [self.models[row] for row in fitting]


def read_tables(home: Path | None) -> list[Table]:
    own = [home / "limits.toml"] if home and (home / "limits.toml").exists() else []
    return [read_toml(path, Table) for path in (SHIPPED, *own)]


def limits_of(model: Model, tables: list[Table]) -> Limits:
    rows = [] if model.local else [table.hosted for table in tables]
    rows += [row for table in tables for row in table.rows(model.spec)]
    figures: dict[str, Any] = {name: getattr(row, name) for row in rows for name in row.model_fields_set}
    return Limits(**figures)
