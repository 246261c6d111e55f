"""Skills for getting about: exits, journeys, obstacles and searches."""
