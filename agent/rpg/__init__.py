"""What an adventurer does, written once over the small capabilities that each game supplies."""
