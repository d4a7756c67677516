"""How a verdict looks, as HTML and as plain text."""
