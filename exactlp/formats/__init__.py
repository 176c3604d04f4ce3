"""Reading and writing files. No number passes through a float."""
