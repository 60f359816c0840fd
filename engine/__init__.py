"""Everything about bandits that is true without a screen. Imports no Qt."""
