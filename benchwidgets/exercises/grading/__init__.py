"""Mark what a class has handed in. Nothing in it is run, and no verdict in it is read."""
