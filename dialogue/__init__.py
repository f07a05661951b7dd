"""What runs inside Rasa's own Python 3.10 environment. `bot` starts it and never imports it."""
