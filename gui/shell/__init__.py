"""The window around the screens: its header, its menus, and what comes in from outside."""
