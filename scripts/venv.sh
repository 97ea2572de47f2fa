# Sourced by the other scripts. `ensure_venv EXTRAS` leaves an up-to-date .venv at $venv.
root=$(cd "$(dirname "$0")/.." && pwd)
venv=$root/.venv

find_python() {
    for python in ${PYTHON:-} python3 python3.14 python3.13 python3.12 python3.11 python; do
        if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            echo "$python"
            return
        fi
    done
    echo "Fairdeal needs Python 3.11 or later. Install it, or name it: PYTHON=/path/to/python $0" >&2
    return 1
}

ensure_venv() {
    # The stamp is written last, so an install that was interrupted is done again.
    stamp=$venv/installed$1
    wanted=$({ echo "$root"; cat "$root/pyproject.toml" "$root/constraints.txt"; } | cksum)
    [ -x "$venv/bin/python" ] && [ "$(cat "$stamp" 2>/dev/null)" = "$wanted" ] && return
    echo "Installing Fairdeal's libraries into $venv (about a minute, once)..." >&2
    if ! "$venv/bin/python" -m pip --version >/dev/null 2>&1; then
        python=$(find_python)
        "$python" -m venv --clear "$venv" >&2
    fi
    (cd "$root" && "$venv/bin/python" -m pip install --quiet --disable-pip-version-check \
        --constraint constraints.txt --editable ".$1" >&2)
    echo "$wanted" > "$stamp"
}
