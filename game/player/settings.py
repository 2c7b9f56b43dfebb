"""The player's preferences, and the file that keeps them."""

from dataclasses import dataclass, field, replace
from typing import Any

from game import paths
from game.player.bindings import DEFAULT_BINDINGS, Action, Bindings, rebound
from game.player.json_file import Document, JsonFile, Tell, typed

FORMAT = 1
TEXT_SCALES = (1.0, 1.15, 1.3)
_FLAGS = ("fullscreen", "reduced_motion", "high_contrast")


@dataclass(frozen=True)
class Settings:
    volume: float = 0.7  # 0 to 1
    fullscreen: bool = False
    reduced_motion: bool = False
    high_contrast: bool = False
    text_scale: float = 1.0  # one of TEXT_SCALES
    keys: Bindings = field(default_factory=lambda: DEFAULT_BINDINGS)

    def action_for(self, key: str) -> Action | None:
        return next((action for action, bound in self.keys.items() if bound == key), None)


class SavedSettings:
    """Saving writes only what was changed here over the file, so another copy's changes stay."""

    def __init__(self, tell: Tell) -> None:
        self.current = Settings()
        self._unsaved: dict[str, Any] = {}
        self._file = JsonFile(paths.user_data() / "settings.json", FORMAT, self._absorb, tell)
        self._file.load()

    def change(self, **values: Any) -> None:
        self.current = replace(self.current, **values)
        self._unsaved.update(values)

    def save(self) -> None:
        if self._unsaved and self._file.save(self._document):
            self._unsaved.clear()

    def _absorb(self, document: Document) -> None:
        saved = self._document() | document
        keys = DEFAULT_BINDINGS
        for name, key in typed(saved["keys"], dict).items():
            if name.upper() in Action.__members__:
                keys = rebound(keys, Action[name.upper()], typed(key, str))
        settings = Settings(
            volume=min(1.0, max(0.0, float(saved["volume"]))),
            text_scale=min(TEXT_SCALES, key=lambda scale: abs(scale - float(saved["text_scale"]))),
            keys=keys,
            **{flag: typed(saved[flag], bool) for flag in _FLAGS},
        )
        self.current = replace(settings, **self._unsaved)

    def _document(self) -> Document:
        keys = {action.name.lower(): key for action, key in self.current.keys.items()}
        return vars(self.current) | {"keys": keys}
