"""Learns a bot's weights by playing. It needs NumPy, which the extra `train` brings."""
