"""Everything about bandits that is true without a screen. Imports no Qt."""

VERSION = "0.3.0"
