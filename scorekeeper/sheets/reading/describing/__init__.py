"""Works out a description of a sheet, from its values and its headings.

1. `describe` finds the header, and `labels` the columns that say when and which.
2. `columns` sorts the others by what they could be, and readings are proposed, the likeliest first:
   by `named_sides` if a row names its sides, by `headed_sides` if the headings do, by `one_side`,
   and by `roster`. `hands` takes any sheet of bids and tricks.
3. `trials` finds what a row is, with `row_kind`, and reads the first rows by each proposal.
   `doubts` checks what came out against every column.
4. A reading is taken only if it works and nothing is in doubt. Otherwise the import asks, and
   offers the readings that work.

So a proposal may be a guess. Sheets that try each rule are in tests/sheets/layouts/.
"""
