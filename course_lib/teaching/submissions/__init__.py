"""What a class handed in: archives, whose file is whose, and reading notebooks."""
