#!/bin/bash
# Emits all machine code for Apple silicon, and runs it under qemu.
# It needs Debian or Ubuntu, and works in build/macs.
set -euo pipefail
cd "$(dirname "$0")/../.."

if ! command -v qemu-aarch64 >/dev/null || ! command -v aarch64-linux-gnu-gcc >/dev/null; then
  sudo=$([ "$(id -u)" = 0 ] || echo sudo)
  $sudo apt-get update -qq
  $sudo apt-get install -qq -y --no-install-recommends qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross
fi
numba=$(grep -om1 'numba>=[0-9.]*,<[0-9.]*' pyproject.toml)
python3 -m venv --clear build/macs/environment
build/macs/environment/bin/pip install --quiet --disable-pip-version-check "$numba" msgspec platformdirs
build/macs/environment/bin/python -m tools.platforms.macs build/macs/objects 2> >(grep -v '^remark: ' >&2)
