"""Use a widget's controls without a browser."""

from html import unescape


def descendants(widget):
    yield widget
    for child in getattr(widget, "children", ()):
        yield from descendants(child)


def click(app, label):
    (button,) = (w for w in descendants(app) if getattr(w, "description", "") == label)
    button.click()


def choose(menu, label):
    menu._handle_custom_msg({"label": None}, [])  # the pointer arrives
    assert label in menu.labels
    menu._handle_custom_msg({"label": label}, [])


def save_as(editor, name):
    editor.name._handle_custom_msg({"name": name}, [])


def upload(app, name, content):
    app.upload._handle_custom_msg({"name": name}, [memoryview(content)])


def move(app, action, *cells):
    """What a page sends. A stroke fills, or rubs out if it starts on a filled cell."""
    blank = "□" if app.view._mode == "draw" else "?"
    inks = {"■": blank, "□": "■", "?": "■"}
    app.view._handle_custom_msg({"action": action, "id": "1", "cells": cells, "inks": inks}, [])


def results(lab):
    return lab.children[2].value


def told(app):
    return unescape(app.message.value)
