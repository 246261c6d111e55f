"""A party of three beside three who play alone, on the real ROM port."""
