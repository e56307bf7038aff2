"""How much a file may hold."""

MEGABYTE = 1024 * 1024

MOST_BYTES = 20 * MEGABYTE
MOST_UNPACKED_BYTES = 150 * MEGABYTE
MOST_ROWS = 200_000  # with something in them, below the header
MOST_LINES = 1_100_000  # empty ones too: Excel can save its whole grid as bare separators
MOST_COLUMNS = 256
MOST_SHEETS = 100
MOST_NAMES = 20_000  # on a roster
LONGEST_CELL = 32_767  # as in Excel
LONGEST_ROW = 100_000
HEADER_WITHIN = 30  # rows with something in them

# What the process that opens a workbook may use.
WORKBOOK_MEMORY = 768 * MEGABYTE
WORKBOOK_SECONDS = 60
