"""From joints to optimal codes."""
