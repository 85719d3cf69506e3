"""Carries out each action that the table can take."""
