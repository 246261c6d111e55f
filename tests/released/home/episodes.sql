PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE episodes (trial, seed, report, UNIQUE (trial, seed));
INSERT INTO "episodes" VALUES('382e568700e34460712ed343dd8e51ff',7,'{"seed": 7, "ticks": 100, "milestones": {"first_wood": 11, "workbench": 35, "wooden_pickaxe": 38}, "deaths": 0, "causes_of_death": {}, "commands": 100, "refused": 0, "skipped_lines": 0, "ticks_by": {"reflex": 0, "order": 0, "model": 0, "autopilot": 100, "idle": 0}, "ticks_missed": 0, "inventory": {"plank": 1, "handle": 1, "wooden_pickaxe": 1}, "decided_by": ["autopilot"], "model_calls": 0, "input_tokens": 0, "output_tokens": 0, "step_ms": {"p50": 0.29, "p99": 4.83}}');
COMMIT;
