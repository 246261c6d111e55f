"""What every tile world shares: the wire, the map, paths, the recipe planner and the common skills."""
