"""What every catalogue learns from its ratings, whichever quiz is asked."""
