"""The `carom` command: one module for each subcommand."""
