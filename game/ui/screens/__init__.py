"""The screens round the play view: loading, title, level select, settings and the ending."""
