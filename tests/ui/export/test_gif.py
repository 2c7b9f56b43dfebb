import io

import numpy as np
from PIL import Image, ImageSequence

from game.ui.export.gif import encode_gif


def decoded(contents):
    gif = Image.open(io.BytesIO(contents))
    assert gif.info["loop"] == 0
    return [
        (np.array(each.convert("RGB"), int), each.info["duration"]) for each in ImageSequence.Iterator(gif)
    ]


def test_a_gif_shows_each_picture_closely_and_for_its_time():
    across, up = np.meshgrid(np.arange(120), np.arange(80))
    cloth = np.dstack([across // 3, up // 2, (across + up) // 4]).astype(np.uint8)  # over 2,000 colours
    pictures = [cloth.copy() for _ in range(5)]
    for picture, x in zip(pictures, (0, 30, 60, 60, 90), strict=True):
        picture[40:44, x : x + 4] = 255, 40, 200
    times = [500, 30, 30, 40, 900]

    shown = decoded(encode_gif(zip(map(Image.fromarray, pictures), times, strict=True)))
    assert sum(time for _, time in shown) == sum(times)
    assert [time for _, time in shown[-4:]] == times[1:]
    for (seen, _), picture in zip(shown[-5:], pictures, strict=True):
        assert np.abs(seen - picture).max() <= 2


def test_what_does_not_change_is_not_stored_again():
    noise = Image.fromarray(np.random.default_rng(1).integers(0, 256, (100, 100, 3), np.uint8))
    once, often = (len(encode_gif([(noise, 100)] * count)) for count in (1, 11))
    assert (often - once) / 10 < 900  # a palette and a header each
