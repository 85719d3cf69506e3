"""Magic for the Horde's half of the table. Pure: no I/O, clock or global randomness."""
