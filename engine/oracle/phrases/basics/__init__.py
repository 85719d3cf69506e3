"""The phrases that effects and abilities are both made of: words, nouns, amounts, conditions and keywords."""
