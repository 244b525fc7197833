"""An app's own JSON log, of any shape, as the rows that `rows/` makes games of.

`values` parses the file, and `nesting` finds the lists of rows in it. `keys` says which key gives
which field, `enclosing` what the objects around a list add, and `rows` puts them together.
`survey` tries all that on the start of a file.
"""
