"""Items and ratings: reading them, building a catalogue, and keeping it on disk."""
