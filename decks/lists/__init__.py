"""Decklists as sites export them and as people type them: text -> lines -> cards."""
