"""The results folder: tables, the class report and feedback."""
