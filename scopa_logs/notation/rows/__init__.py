"""From rows to records, whether the rows are a sheet's or the objects of a JSON log.

`grid` finds a sheet's headings, `layout` says what they mean, and `cells` reads each cell for its
field. `unread` looks at the cells that gave no field. `records` is the hub: it hands the rows to
`plays` or to `scores/`, which build each game with a `GameBuilder` of `game`.
"""
