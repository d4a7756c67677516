"""Another name for `course_lib.web`, which programs written for the first release import."""

from course_lib.web import create_app, serve

__all__ = ["create_app", "serve"]
