"""A *pack* is an instructor's own lesson: a folder with `exercises.py` and one notebook.

The folder stays private. Students get the *handout*: the notebook, with the statement's examples.
"""
