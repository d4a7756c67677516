"""The browser edition: a static site with JupyterLite, a front page and the solved lessons."""
