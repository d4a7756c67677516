"""Where a wrong answer goes wrong, and why. `diagnose.py` shows how the parts work together."""
