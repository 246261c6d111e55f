"""Measurements that take too long for a test. They borrow the stand-ins and rigs of tests/.

python -m bench.speed [NAME ...]    speed, latency and endurance
python -m bench.faults              the long form of the fault suite
python -m bench.goals               solve the shipped goals, or keep a model's plan for one
python -m bench.crossfire           the autopilot on a private Crossfire server
python -m bench.tangram FIRST LAST  seeded tangram boards
"""
