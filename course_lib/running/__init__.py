"""The only code that calls a learner's function: limits, tracing, and results as plain data."""
