"""What the player is told and shown while building: advice, marks on the table, and a part's measures."""

from game.editor import shaping
from game.player.bindings import Action
from game.ui.building.builder import Builder
from game.ui.gfx.canvas import Canvas
from game.ui.scene.handles import paint_tag, tag_size
from game.ui.workbench.marks import Marks


def advice_for(builder: Builder) -> str:
    """For the tool in hand; or for the selection, with the keys always, with the mouse until learnt."""
    app, parts = builder.app, builder.selected
    picks = f"{app.key_for(Action.LAST_IMPACT)} and {app.key_for(Action.NEXT_IMPACT)} pick"
    if builder.controller.prompt:
        return builder.controller.prompt
    if not parts:  # it hides the brief, so it goes once it has been followed
        is_wanted = app.using_keys and builder.document.source.parts and not app.progress.knows("pick")
        words = f"{picks} a part on the table, and a number adds one from the bin. F1 lists the keys."
        return words if is_wanted else ""
    has_ends = len(parts) == 1 and shaping.has_ends(parts[0].stock)
    if builder.held_end:
        return "The arrows move the ringed point. Enter goes on to the next, and then to the whole part."
    if app.using_keys:
        left, right, back = map(app.key_for, (Action.TURN_LEFT, Action.TURN_RIGHT, Action.PUT_BACK))
        return (
            f"Arrows move it, further with Shift. {'Enter takes an end. ' * has_ends}"
            f"{f'{left} and {right} turn. ' * builder.can_turn}"
            f"{'W and S size. ' * builder.can_resize}C copies. {back} puts it back. "
            f"{picks} another. A number adds a part"
            f"{': a long one goes on from this one’s end' * has_ends}. F1 lists the keys."
        )
    if has_ends and not app.progress.knows("ends"):
        return "Drag either end to tilt and stretch it. Ends snap to each other, and to surfaces."
    return ""


def draw_guidance(canvas: Canvas, builder: Builder) -> None:
    app, view, controller, palette = builder.app, builder.view, builder.controller, canvas.palette
    viewport, marks = view.viewport, Marks(canvas, view, builder.document)
    on_table = viewport.rect.point_in_rect(app.pointer) and not (app.screen.dialog or app.using_keys)
    pointed = controller.aimed_at(app.pointer) if on_table and not builder.busy else None
    with canvas.clip(viewport.rect):
        for join in builder.joins:
            x, y = viewport.to_canvas(*join)
            canvas.disc(x, y, 4.5, palette.ink)
            canvas.ring(x, y, 3.5, palette.text, 1.5)
        marks.draw(controller, pointed, app.pointer if on_table else None, builder.bench.step)
        if builder.busy and view.snapped_to:
            canvas.ring(*viewport.to_canvas(*view.snapped_to), 11, palette.star, 2)
        if builder.held_end:
            x, y = viewport.to_canvas(*builder.held_end[1])
            canvas.ring(x, y, 12, palette.text, 2)
            for right, up in ((1, 0), (-1, 0), (0, 1), (0, -1)):
                canvas.wedge((x + 15 * right, y + 15 * up), (x + 22 * right, y + 22 * up), palette.text, 9)
    if (words := builder.measured) and not (builder.busy and builder.document.problems):
        width, height = tag_size(canvas, words)
        if builder.busy:
            x, y = app.pointer[0], app.pointer[1] + 22 + height / 2
        else:  # below, since a complaint stands above
            x, y = viewport.to_canvas(*shaping.middle(builder.selected[0].pose))
            y -= 30 + height / 2
        paint_tag(canvas, words, viewport.keep_on_table(x, y, width / 2, height / 2))
    marks.draw_complaint(pointed)
