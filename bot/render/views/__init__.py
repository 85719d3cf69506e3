"""What players read: events and states turned into messages."""
