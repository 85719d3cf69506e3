"""What happens when spells and abilities resolve: cards move, damage is dealt and triggers fire."""
