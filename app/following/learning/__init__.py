"""What an explanation learns of this table and its players, from the throws that it takes as settled."""
