"""What Carom adds to esper: components that live in tables, the stages of a step, and private worlds."""
