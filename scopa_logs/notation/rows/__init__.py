"""From rows to records, whether the rows are a sheet's or the objects of a JSON log.

`grid` finds a sheet's headings, `layout` says what they mean, and `cells` reads each cell for its
field. `accounting` looks at what gave no field, and `games` hands the rows to `plays`, `results` or
`scoresheet`, which feed the builder.
"""
