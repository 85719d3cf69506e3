"""Talking to Discord: the error boundary, replies, stateless controls, and the services that handlers share."""
