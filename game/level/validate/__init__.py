"""From raw tables to a sound level, or to every problem with it."""
