"""How much a file may hold."""

MEGABYTE = 1024 * 1024

MAX_BYTES = 20 * MEGABYTE
MAX_UNPACKED_BYTES = 150 * MEGABYTE
MAX_ROWS = 200_000  # with something in them, below the header
MAX_LINES = 1_100_000  # empty ones too: Excel can save its whole grid as bare separators
MAX_COLUMNS = 256
MAX_SHEETS = 100
MAX_NAMES = 20_000  # on a roster
MAX_CELL_LENGTH = 32_767  # as in Excel
MAX_ROW_LENGTH = 100_000
MAX_HEADER_ROW = 30  # rows with something in them

# What the process that opens a workbook may use.
MAX_WORKBOOK_MEMORY = 768 * MEGABYTE
MAX_WORKBOOK_SECONDS = 60
