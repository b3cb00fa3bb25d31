"""What each screen shows and offers. All of it is pure, frozen and ready for JSON."""
