import numpy as np
import pytest


@pytest.fixture
def shoot(canvas):
    """Calls a function inside a frame, and gives the picture as `[y, x, channel]` with y up."""

    def shoot(draw, size=(640, 360), space=None):
        target = canvas.framebuffer(*size)
        with canvas.frame(target, space or size):
            draw()
        return np.frombuffer(target.read(components=4), np.uint8).reshape(*size[::-1], 4)[..., :3].astype(int)

    return shoot
