"""The realm: a small world of forests, caves, dwarves and goblins. docs/realm.md tells how it plays."""

from agent.servers.realm.realm import Realm

__all__ = ["Realm"]
