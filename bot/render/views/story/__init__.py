"""Tells what happened: who did what, the engine's events, and how much of that a reply says."""
