"""Turning a game into what players see: messages in `views`, and images in `pictures`."""
