"""The package's exceptions and its warning."""


class SceneError(ValueError):
    """A wrong scene or argument. The message names the key, and says what would be right."""

    file: str | None = None
    """Where the fault is, if that is in a file."""
    line: int | None = None


class FitError(RuntimeError):
    """A fit that has not converged. The message says how far it got."""


class SceneWarning(UserWarning):
    """Something in a scene or its data that is probably not what you meant."""
