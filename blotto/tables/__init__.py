"""Tables of values for papers."""
