"""Run students' code in a sandbox, and mark it."""
