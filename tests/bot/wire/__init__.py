"""`horde run` as a process of its own, talking to a small stand-in for Discord on loopback.

simcord lives inside the bot's process, so it cannot outlive a kill, nor leave the bot's memory and time alone.
"""
