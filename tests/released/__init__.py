"""What earlier releases wrote, shipped and documented. The data here is frozen: mend the code, never the data.

From release 5779bd2:
home/          Ada's home folder, stopped at tick 119 with 4 of 12 wood got, a chest on order and "never fight".
               The SQLite files are kept as dumps. A stand-in model made her one plan.
state.json     GET /api/state at that moment
eval.json      `eval realm --seeds 7 --ticks 100`, whose episode is in home/episodes.sql
surface.toml   commands, flags and Python names
prompts/, profiles/, realm.toml, orchard.py    copies, such as users have made

From release 5e4b59f:
orchard_5e4b59f.py    its example of a game of one's own, which has a registry of verbs

homes/RELEASE-GAME/   What `play --model none` of that release left, when it was paused in the middle of an order and
               then quit. The games were our realm, the Python port of ROM, and Debian's Crossfire with two maps of the
               test's own. The server's address reads SERVER, and Crossfire's cache of pictures is cut to one.
               Each state.json holds parts of GET /api/state at that moment.
"""
