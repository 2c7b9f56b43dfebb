"""A plan's code, to the clipboard and from it."""

from game.level.model.level import Level, Plan
from game.level.plans.codes import CodeError, decode, encode
from game.ui.app import App
from game.ui.play.band import Band, Notice


def copy_code(app: App, band: Band, level: Level, plan: Plan) -> None:
    code = encode(level, plan)
    app.window.set_clipboard_text(code)
    band.say(Notice(code, "Copied. To watch this plan, open this level and paste the code.", "good"))


def pasted_plan(app: App, band: Band, level: Level) -> Plan | None:
    """None if the clipboard holds no code for this level, in which case the band says why."""
    try:
        text = app.window.get_clipboard_text()
    except UnicodeDecodeError:
        text = ""
    try:
        return decode(level, text)
    except CodeError as error:
        band.say(Notice(str(error), "Your plan has not changed."))
        return None
