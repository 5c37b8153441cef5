"""What the user has chosen, and what follows from it. Widgets that share a state move together."""
