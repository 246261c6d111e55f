"""What every tile world shares: the map, paths, the recipe planner and the common skills."""
