"""Where the shipped prompts and page are: inside the package when installed, beside it in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).parent.parent
INSTALLED = (_PACKAGE / "prompts").is_dir()
SHIPPED = _PACKAGE if INSTALLED else _PACKAGE.parent
PROMPTS = SHIPPED / "prompts"
STATIC = SHIPPED / "static"
