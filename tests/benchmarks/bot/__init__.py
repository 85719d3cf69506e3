"""Timed runs of the real bot, as a process on loopback. Run them with `pytest -s`.

A time runs from the gateway sending an interaction until the last byte of its answer has arrived. So it takes in
discord.py, the durable save, the picture and its upload, but no network beyond this machine.
"""
