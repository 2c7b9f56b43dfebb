"""How large a level may be. The bounds of a value stand with its key, and those of a table with its class."""

MAX_BYTES = 8 * 2**20
MAX_LINES = 500_000
MAX_VALUES = 600_000
MAX_NESTING = 32
MAX_TEXT = 10_000  # characters
MAX_NAME = 200  # characters
MAX_LIST = 64  # tags, hints, values to tune, or points of a route
MAX_CORNERS = 64  # of a polygon
MAX_LINE_POINTS = 256
MAX_POINTS = 100_000  # of all polygons and lines, after rows and grids expand
MAX_JOINTS = 1_000
MAX_DECOR = 2_000  # after rows and grids expand
MAX_COVER = 200  # times the table's area, of all parts and decor together
MAX_ATTRACTING = 2_000
MAX_MOVES = 32
MAX_NOTCHES = 100_000  # of one dial
MAX_BUILT = 200  # parts of one machine
MAX_MACHINES = 16  # stored in one commission
MAX_CODE = 8_000  # letters
MAX_PROBLEMS = 200  # reported for one file
MAX_ZIP_BYTES = 32 * 2**20  # of a pack's zip, and of its levels unpacked
MAX_ZIP_FILES = 1_000
