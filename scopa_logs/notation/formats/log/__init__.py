"""An app's own JSON log, of any shape, as the rows that `rows/` makes games of.

`reader` is the way in, and its `Survey` tries the user's options on the start of a file. `values`
parses the file. `nesting` finds the lists of rows, and what the objects around each list add.
`keys` says which key gives which field, and `rows` puts these together.
"""
