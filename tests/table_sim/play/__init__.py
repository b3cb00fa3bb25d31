"""What the players and the dice do."""
