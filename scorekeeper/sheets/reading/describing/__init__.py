"""Works out a description of a sheet, from its values and its headings.

`describe` runs these steps on a `Draft`. Each gives roles to columns that have none yet.

1. `headings` finds the header, and `labels` the columns that say when and which.
2. `side_marks` takes a sheet that marks each player's side, and `hands` one of bids and tricks.
3. `sides` takes a sheet of results. It gets the columns from `scores` and `names`, and hands them
   to `results` if a row names two sides, to `headed_scores` if the headings do, or to `one_side`.
4. `roster` takes whatever is left.
5. `row_kind` then decides what a row is.

A step that finds two readings raises a question. Sheets that try each rule are in
tests/sheets/layouts/.
"""
