"""Works out a description of a sheet, from its values and its headings."""
