#!/bin/bash
# Emits all machine code for both kinds of Mac with the oldest and the newest numba that Leverlab allows,
# and runs the code for Apple silicon under qemu. It needs Debian or Ubuntu, and works in build/macs.
set -euo pipefail
cd "$(dirname "$0")/../.."

if ! command -v qemu-aarch64 >/dev/null || ! command -v aarch64-linux-gnu-gcc >/dev/null; then
  sudo=$([ "$(id -u)" = 0 ] || echo sudo)
  $sudo apt-get update -qq
  $sudo apt-get install -qq -y --no-install-recommends qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross
fi
allowed=$(grep -om1 'numba>=[0-9.]*,<[0-9.]*' pyproject.toml)
oldest=${allowed%,*}
for pair in "oldest ${oldest/>=/==}.*" "newest $allowed"; do
  folder=build/macs/${pair%% *}
  python3 -m venv "$folder"
  "$folder/bin/pip" install --quiet --disable-pip-version-check --upgrade "${pair#* }" msgspec platformdirs
  "$folder/bin/python" -m tools.platforms.macs "$folder/objects"
done
