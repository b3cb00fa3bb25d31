"""What the follower asks and tells the players."""
