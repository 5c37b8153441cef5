#!/usr/bin/env bash
# Check binder/ without Docker. repo2docker checks only the layout, so its install is replayed in
# a fresh environment too, and the notebooks are run there.
set -euo pipefail
cd "$(dirname "$0")/.."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

"${PYTHON:-python3}" -m venv "$work/checker"
"$work/checker/bin/pip" install --quiet jupyter-repo2docker
"$work/checker/bin/repo2docker" --no-build --Repo2Docker.default_buildpack=None . >"$work/Dockerfile" 2>&1 ||
    { cat "$work/Dockerfile"; exit 1; }
for expected in binder/requirements.txt binder/postBuild "$(tr - = <binder/runtime.txt)"; do
    grep -qF "$expected" "$work/Dockerfile" || { echo "repo2docker ignores $expected"; exit 1; }
done

"${PYTHON:-python3}" -m venv "$work/binder"
export PATH="$work/binder/bin:$PATH"
pip install --quiet --requirement binder/requirements.txt
binder/postBuild
# Through a file, because `grep -q` closes a pipe at its first match and so fails the writer.
jupyter lab --show-config-json >"$work/settings.json"
grep -qF notebooks/00_start.ipynb "$work/settings.json" ||
    { echo "JupyterLab would not open on the first notebook"; exit 1; }

# Outside the checkout, so that the installed package and its own notebooks are what runs.
cd "$work"
benchwidgets lab course --copy-only
jupyter execute --timeout=120 course/*.ipynb
echo "Binder's environment installs, and runs the notebooks."
