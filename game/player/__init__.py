"""What belongs to the player, with no window: progress, settings, the plan and the timeline of a run."""
