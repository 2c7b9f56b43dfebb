"""Draw many levels on one sheet: `uv run scripts/contact_sheet.py -o sheet.png [CHAPTER or FILE ...]`."""

import argparse
import math
import sys
from pathlib import Path

from PIL import Image

from game.level import LevelError, load_level
from game.level.catalogue import chapters, find_level, lab_levels, shipped_levels
from game.ui.drivers import GraphicsError
from game.ui.gfx.offscreen import open_canvas
from game.ui.theme import HEIGHT, STANDARD, WIDTH


def main() -> int:
    parser = argparse.ArgumentParser(description="Draw many levels on one sheet.")
    parser.add_argument("names", nargs="*", help="chapters, `lab`, or levels; left out, all that are shipped")
    parser.add_argument("-o", "--output", type=Path, default=Path("contact-sheet.png"), metavar="FILE")
    parser.add_argument("--solution", action="store_true", help="show the run of each stored solution")
    parser.add_argument("--columns", type=int, choices=range(1, 21), metavar="N")
    args = parser.parse_args()
    try:
        shelves = {chapter.id: chapter.levels for chapter in chapters()} | {"lab": lab_levels()}
        named = [shelves[name] if name in shelves else [find_level(name)] for name in args.names]
        files = [file for group in named or [shipped_levels()] for file in group]
        if not files:
            parser.error("there are no levels to draw")
        columns = args.columns or min(math.ceil(math.sqrt(len(files) / 1.5)), 6)
        sheet_of(files, columns, args.solution).save(args.output)
    except (LevelError, GraphicsError, OSError) as error:
        print(error, file=sys.stderr)
        return 1
    print(f"Wrote {args.output}")
    return 0


def sheet_of(files: list[Path], columns: int, solved: bool) -> Image.Image:
    canvas = open_canvas()
    from game.ui.export.pictures import Subject, accent_of, picture_of, run_of

    width = min(max(1920 // columns, 480), WIDTH)
    height = round(width * HEIGHT / WIDTH)
    size = width * columns, height * math.ceil(len(files) / columns)
    sheet = Image.new("RGB", size, tuple(map(round, STANDARD.room[:3])))
    for number, file in enumerate(files):
        level = load_level(file)
        subject = Subject(level, accent_of(file), (solved and level.solution) or {})
        picture = picture_of(canvas, subject, run_of(subject) if subject.plan else None)
        corner = number % columns * width, number // columns * height
        sheet.paste(picture.resize((width, height), Image.Resampling.LANCZOS), corner)
    return sheet


if __name__ == "__main__":
    sys.exit(main())
