# Sourced by the other scripts. `ensure_venv PROJECT EXTRAS` leaves an up-to-date PROJECT/.venv at $venv.
root=$(cd "$(dirname "$0")/.." && pwd)
pythons="python3 python3.15 python3.14 python3.13 python3.12 python3.11 python"

ensure_venv() {
    project=$1 extras=$2 venv=$1/.venv
    # The stamp is written last, so an install that was interrupted is done again.
    stamp=$venv/installed$extras
    wanted=$({
        echo "$root"
        cat "$project/pyproject.toml" "$root/constraints.txt" "$root/client/fairdeal_client/version.py"
    } | cksum)
    if is_up_to_date; then return; fi
    install_in_turn 9<"$project"
}

is_up_to_date() {
    [ -x "$venv/bin/python" ] && [ "$(cat "$stamp" 2>/dev/null)" = "$wanted" ]
}

install_in_turn() {
    wait_for_turn
    if is_up_to_date; then return; fi
    echo "Installing Fairdeal's libraries into $venv (up to a minute, once)..." >&2
    if ! has_worked; then
        install_with_any_python
    elif ! install_project; then
        # It may be only the network that is down, so an environment that has worked is never thrown away.
        echo "Couldn't update $venv. Try again, or delete that folder to start afresh with any Python that works." >&2
        exit 1
    fi
    # An install with extras serves the scripts that need none too.
    echo "$wanted" > "$venv/installed"
    echo "$wanted" > "$stamp"
}

# Locks the project's folder, which is open as descriptor 9. The system frees the lock when the last process that has
# it open ends, so a killed install leaves none behind. Python takes it, as macOS has no `flock` command.
wait_for_turn() {
    for python in "$venv/bin/python" "${PYTHON:-python3}" $pythons; do
        command -v "$python" >/dev/null || continue
        "$python" -c 'import fcntl, sys
try:
    fcntl.flock(9, fcntl.LOCK_EX | fcntl.LOCK_NB)
except BlockingIOError:
    print("Another script is installing the libraries. Waiting for it to finish...", file=sys.stderr)
    fcntl.flock(9, fcntl.LOCK_EX)' >/dev/null && return
    done
    return 0
}

has_worked() {
    ls "$venv"/installed* >/dev/null 2>&1 && "$venv/bin/python" -m pip --version >/dev/null 2>&1
}

install_project() {
    # Without a wheel, pip would spend minutes on compiling these, and then fail for want of LLVM.
    (cd "$project" && "$venv/bin/python" -m pip install --quiet --disable-pip-version-check \
        --only-binary numba,llvmlite,numpy --constraint "$root/constraints.txt" --editable ".$extras" >&2)
}

# Only pip knows which Pythons the pinned libraries are built for, so each is tried in turn.
install_with_any_python() {
    tried=
    for python in "${PYTHON:-python3}" $pythons; do
        found=$("$python" -c 'import sys
if sys.version_info >= (3, 11): print("Python", sys.version.split()[0], "in", sys.base_prefix)' 2>/dev/null) || continue
        case "$tried" in *"[$found]"*) continue ;; esac
        [ -n "$found" ] || continue
        tried="$tried [$found]"
        "$python" -m venv --clear "$venv" >&2 && install_project && return
        echo "That didn't work with $found." >&2
    done
    explain_failure >&2
    exit 1
}

explain_failure() {
    if [ -z "$tried" ]; then
        echo "Fairdeal needs Python 3.11 or later."
    else
        echo "Fairdeal couldn't be installed with any Python here. The reason for each is above."
        if [ "$project" = "$root" ]; then
            echo "If pip speaks of a conflict or a missing version: the server needs numba and numpy ready-built, and they"
            echo "are for Python 3.11 to 3.15, but not for an Intel Mac or Alpine. There, try deploy/Dockerfile."
            echo "scripts/play needs neither."
        fi
    fi
    echo "To use another Python, install it, or name it: PYTHON=/path/to/python $0"
}
