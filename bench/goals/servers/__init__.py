"""Goal suites on real servers: the ROM port and Crossfire. docs/goals.md describes them."""
