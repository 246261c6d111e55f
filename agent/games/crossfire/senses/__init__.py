"""What is made of the frames: arrivals, the results of commands, names and speech."""
