"""The explorer, the scoreboard and `live`, and the parts that they are built from."""
