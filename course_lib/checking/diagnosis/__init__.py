"""Where a wrong answer goes wrong, and why."""
