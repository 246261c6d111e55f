"""What release 5779bd2 wrote, shipped and documented. The data here is frozen: mend the code, never the data.

home/          Ada's home folder, stopped at tick 119 with 4 of 12 wood got, a chest on order and "never fight".
               The SQLite files are kept as dumps. A stand-in model made her one plan.
state.json     GET /api/state at that moment
eval.json      `eval realm --seeds 7 --ticks 100`, whose episode is in home/episodes.sql
surface.toml   commands, flags and Python names
prompts/, profiles/, realm.toml, orchard.py    copies, such as users have made
"""
