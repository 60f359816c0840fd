#!/bin/bash
# Sets up Windows CPython, with Leverlab's Windows wheels, under Debian 12's Wine 8.0: wine-setup.sh FOLDER
#
# It leaves FOLDER/python and FOLDER/wine to run things with, and FOLDER/stop to end them.
# Wine drops QT_* variables, so write WINEQT_QPA_PLATFORM=offscreen instead.
# Every workaround below is for Wine 8.0, not for Leverlab: Windows 10 and 11 have all these parts.
set -euo pipefail
FOLDER=$(realpath -m "${1:?usage: wine-setup.sh FOLDER}")
CHECKOUT=$(realpath "$(dirname "$0")/../..")
RELEASE=$(cat "$CHECKOUT/.python-version")
PY=$FOLDER/winpy SYSTEM=$FOLDER/prefix/drive_c/windows/system32 SITE=$FOLDER/winpy/Lib/site-packages
mapfile -t REQUIREMENTS < <(python3 -c '
import sys, tomllib
project = tomllib.load(open(sys.argv[1], "rb"))["project"]
extras = project["optional-dependencies"]
print(*project["dependencies"], *extras["test"], *extras["portable"], sep="\n")' "$CHECKOUT/pyproject.toml")
mkdir -p "$FOLDER/shims" && cd "$FOLDER/shims"

if ! command -v wine >/dev/null || ! command -v ld >/dev/null; then
  echo "Install Wine first: sudo apt-get install --no-install-recommends wine wine64 binutils" >&2
  exit 2
fi

rm -rf "$PY" "$FOLDER/icu"
export MAMBA_ROOT_PREFIX=$FOLDER/mamba
micromamba create -q -y -p "$PY" --platform win-64 -c conda-forge "python=$RELEASE"
micromamba create -q -y -p "$FOLDER/icu" --platform win-64 -c conda-forge --no-deps icu
rm -rf "${PY:?}/lib"      # pip and friends, put at a POSIX path that would shadow Lib
rm -f "$PY/DLLs/_wmi.pyd" # platform.machine() asks WMI, and Wine aborts in propsys.VariantToString

# pip judges markers by this machine, so the Windows-only dependencies are named by hand.
python3 -m pip install -q --no-compile --disable-pip-version-check --upgrade --target "$SITE" \
  --platform win_amd64 --python-version "$RELEASE" --only-binary=:all: \
  "${REQUIREMENTS[@]}" colorama pefile pywin32-ctypes

cat > "$FOLDER/wine" <<EOF
#!/bin/bash
# ucrtbase: Microsoft's own, beside python.exe, as numpy needs crealf. winedbg: or a crash waits for a click.
export WINEPREFIX='$FOLDER/prefix' WINEDEBUG=\${WINEDEBUG:--all} LC_ALL=C.UTF-8
export WINEDLLOVERRIDES='ucrtbase,mscms=n,b;mscoree,mshtml=;winemenubuilder.exe,winedbg.exe=d'
export WINEPATH='Z:${PY//\//\\};Z:${PY//\//\\}\\Library\\bin'
# Python cannot start here with a plain file as its output, so that goes through a pipe.
if [ -f /dev/stdout ] || [ -f /dev/stderr ]; then
  set -o pipefail
  { wine "\$@" 2>&1 >&3 3>&- | cat >&2; } 3>&1 | cat
else
  exec wine "\$@"
fi
EOF
printf '#!/bin/bash\nexec %q %q "$@"\n' "$FOLDER/wine" "$PY/python.exe" > "$FOLDER/python"
printf '#!/bin/bash\nWINEPREFIX=%q exec wineserver -k\n' "$FOLDER/prefix" > "$FOLDER/stop"
chmod +x "$FOLDER"/{wine,python,stop}
env -u DISPLAY "$FOLDER/wine" wineboot -i </dev/null >/dev/null 2>&1
env -u DISPLAY "$FOLDER/wine" winecfg -v win10 </dev/null >/dev/null 2>&1
WINEPREFIX=$FOLDER/prefix wineserver -w

# Three system libraries that Wine 8.0 lacks. Debian's plain ld can write a DLL.
imports() { objdump -p "$1" | sed -n "/DLL Name: $2/,/^\$/p" | awk 'NR > 2 && NF == 3 {print $3}'; }
shim() {
  { echo "LIBRARY $1.dll"; echo EXPORTS; cat; } > "$1.def"
  rm -f "$SYSTEM/$1.dll"
  ld -m i386pep --shared -e 0 -o "$SYSTEM/$1.dll" "$1.def" "${@:2}"
}
ICU=$(basename "$FOLDER"/icu/Library/bin/icuuc[0-9]*.dll | tr -dc 0-9)
cp "$FOLDER"/icu/Library/bin/icu{uc,dt}"$ICU".dll "$SYSTEM"
imports "$SITE/PySide6/Qt6Core.dll" icuuc | sed "s/.*/& = icuuc$ICU.&_$ICU/" | shim icuuc
echo 'ProcessPrng = advapi32.SystemFunction036' | shim bcryptprimitives # for python-calamine
printf '.globl nothing\nnothing: xor %%eax, %%eax\nret\n' | as -o nothing.o
objcopy -O pe-x86-64 nothing.o nothing.obj
imports "$SITE/PySide6/plugins/platforms/qwindows.dll" mscms | sed 's/$/ = nothing/' | shim mscms nothing.obj
rm -rf "$FOLDER/mamba" "$FOLDER/icu"

WINEQT_QPA_PLATFORM=offscreen timeout 200 "$FOLDER/python" -c '
import sys, numpy, llvmlite.binding, python_calamine, PySide6.QtWidgets as widgets
widgets.QApplication([])
print("Ready:", sys.platform, sys.version)' </dev/null
