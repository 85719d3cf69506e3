"""The words that the whole engine shares: cards, what their text means, rulesets and orders. Data only."""
