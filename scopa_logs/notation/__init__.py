"""Reading and writing records: syntax, never legality.

A file goes `input/` -> `reading` -> a module of `formats/` -> `builder` -> `normalize`, and
comes out as a `Record` for each game.
"""
