"""A plan's code, to the clipboard and from it."""

from game.desktop import CTRL
from game.level.model.level import Level, Plan
from game.level.plans.codes import CodeError, decode, encode
from game.ui.app import App
from game.ui.play.band import Band, Notice


def copy_code(app: App, band: Band, level: Level, plan: Plan) -> None:
    code = encode(level, plan)
    app.window.set_clipboard_text(code)
    if _clipboard(app) == code:
        use = f"Send it to a friend. They open this level and press Paste, or {CTRL}+V, to watch your plan."
        band.say(Notice("Copied the code.", use, "good"))
    else:
        band.say(Notice(code, "The clipboard would not take this code, so here it is."))


def pasted_plan(app: App, band: Band, level: Level) -> Plan | None:
    """None if the clipboard holds no code for this level, in which case the band says why."""
    try:
        return decode(level, _clipboard(app))
    except CodeError as error:
        band.say(Notice(str(error), "Your plan has not changed."))
        return None


def _clipboard(app: App) -> str:
    try:
        return str(app.window.get_clipboard_text())
    except UnicodeDecodeError:
        return ""
