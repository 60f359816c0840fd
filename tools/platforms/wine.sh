#!/bin/bash
# Runs the tests with Windows Python under Wine, then builds the portable folder there and checks it.
# It needs Debian 12 with micromamba, and takes about 2 GB in build/wine. Arguments go to pytest.
set -euo pipefail
cd "$(dirname "$0")/../.."
FOLDER=$PWD/build/wine

if ! command -v wine >/dev/null || ! command -v xvfb-run >/dev/null || ! command -v ld >/dev/null; then
  sudo=$([ "$(id -u)" = 0 ] || echo sudo)
  $sudo apt-get update -qq
  $sudo apt-get install -qq -y --no-install-recommends wine wine64 binutils iproute2 xvfb xauth fonts-noto-cjk
fi
recipe=$(cat pyproject.toml .python-version tools/platforms/wine-setup.sh | sha256sum | cut -c1-16)
if [ ! -e "$FOLDER/ready-$recipe" ]; then
  tools/platforms/wine-setup.sh "$FOLDER"
  touch "$FOLDER/ready-$recipe"
fi
trap '"$FOLDER/stop" || true' EXIT

"$FOLDER/python" -m pytest -q "$@" </dev/null

"$FOLDER/python" -m PyInstaller --noconfirm --log-level WARN --distpath build/wine/dist --workpath build/wine/work \
  tools/portable/leverlab.spec </dev/null
cd "$FOLDER/dist/Leverlab"
cp "$FOLDER/winpy/ucrtbase.dll" . # Wine's own lacks a function that numpy needs
"$FOLDER/stop" || true            # so that Wine starts again with a display
# Through the shell, as the docs write the commands
xvfb-run --auto-servernum "$FOLDER/wine" cmd /c leverlab check </dev/null
"$FOLDER/wine" cmd /c leverlab compare testbed --seed 1 </dev/null
"$FOLDER/stop" || true
unshare --map-root-user --net sh -c 'ip link set lo up && exec "$@"' sh \
  xvfb-run --auto-servernum python3 "$OLDPWD/tools/platforms/room.py" "$FOLDER/wine" leverlab.com
