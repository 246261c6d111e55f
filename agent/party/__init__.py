"""Several heroes with one plan. The party is played as one more hero, whose deeds are done by its members."""
