"""What PyInstaller needs to build the portable folder. Start it with tools/build_portable.py."""
