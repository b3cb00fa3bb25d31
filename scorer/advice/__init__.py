"""What to keep, and whether to bank: for the most points, or for the best chance of winning."""
