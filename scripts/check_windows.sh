#!/usr/bin/env bash
# Run the Wordle kit on real Windows CPython under Wine, and compare its verdicts with Linux's.
#
#   scripts/check_windows.sh WORK_FOLDER
#
# Needs wine and micromamba. The first run downloads Python into WORK_FOLDER.
set -euo pipefail
repository=$(cd "$(dirname "$0")/.." && pwd)
work=$(realpath -m "${1:?Give a folder to work in.}")
export WINEPREFIX=$work/wine WINEDEBUG=-all LC_ALL=C.UTF-8

mkdir -p "$work"
if [ ! -e "$work/winpy/python.exe" ]; then
    micromamba create -q -y -p "$work/winpy" -c conda-forge --platform win-64 python=3.11
fi
trap 'wineserver --kill || true' EXIT
python3 "$repository/run_grader.py" kit wordle --out "$work/kit.zip"
python3 "$repository/scripts/compare_under_wine.py" "$work/kit.zip" "$work/winpy/python.exe"
