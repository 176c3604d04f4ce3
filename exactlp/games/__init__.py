"""Two-player games given by their payoffs."""
