"""The rows of scripts/bench, and what they share."""
