"""The phrases that say to do something, from a single verb up to a whole sentence."""
