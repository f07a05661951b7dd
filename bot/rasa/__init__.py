"""Installing Rasa, training the dialogue, and running and supervising its worker."""
