"""Marks in the files of Canvas and Moodle."""
