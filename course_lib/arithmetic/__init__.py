"""The reader of arithmetic as people type it, for both solvers and for the page.

`marks` gives each sign one spelling, `prose` finds the words around a puzzle, and `boxes` the
hidden digits. From the rest, `tokens` and `equations` read a cryptarithm, and `rows` a layout.
The page does not know which of the two it has, so `readings` lists what a text may mean.
"""
