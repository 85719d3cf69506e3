"""Where cards come from: bundled decks, rulesets, decklists and the catalogue."""
