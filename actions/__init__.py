"""Rasa custom actions, one topic a file. Each reads the turn, calls the library and replies."""
