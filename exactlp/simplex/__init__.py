"""The exact simplex, and the float guide that proposes where it starts."""
