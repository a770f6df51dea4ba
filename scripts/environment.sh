# Sourced by the other scripts: `prepare FOLDER [EXTRAS [PINS]]` makes a private environment, once.

root=$(cd "$(dirname "$0")/.." && pwd)

find_python() {
    for python in "${PYTHON:-python3}" python3.14 python3.13 python3.12 python3.11; do
        if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            return
        fi
    done
    echo "Textquest needs Python 3.11 or later. Install it, or set PYTHON to its path." >&2
    exit 1
}

# `install_editable EXTRAS [OPTIONS]`. It compiles nothing, so pip is told not to fetch the compiler.
install_editable() {
    extras=$1
    shift
    TEXTQUEST_NO_COMPILE=1 "$venv/bin/python" -m pip install --disable-pip-version-check \
        --editable "$root$extras" "$@" </dev/null
}

prepare() {
    venv="$root/$1"
    # An environment is stale once the dependencies change or the checkout moves.
    wanted="$root $(cksum <"$root/setup.cfg")"
    if [ -x "$venv/bin/python" ] && [ "$(cat "$venv/ready" 2>/dev/null)" = "$wanted" ]; then
        return
    fi
    find_python
    echo "Installing the dependencies into $1, with pip..." >&2
    if ! "$python" -m venv --clear "$venv" >&2; then
        echo "Could not make an environment. On Debian or Ubuntu, install python3-venv." >&2
        exit 1
    fi
    if ! install_editable "${2:-}" --no-compile ${3:-} >"$venv/install.log" 2>&1; then
        tail -n 20 "$venv/install.log" >&2
        echo "Could not install the dependencies. The whole log is $venv/install.log" >&2
        exit 1
    fi
    # pip would compile on one core. This uses them all, and leaves out what is seldom imported.
    unused='/site-packages/(mypyc?/|pygments/lexers/|.*/tests/)'
    "$venv/bin/python" -m compileall -qq -j 0 -x "$unused" "$venv/lib" "$root/textquest" || true
    echo "$wanted" >"$venv/ready"
}

# `try_extra NAME`, after `prepare`: one attempt at an extra that the games can do without.
try_extra() {
    log="$venv/install-$1.log"
    if [ -e "$log" ]; then
        return
    fi
    echo "Installing the $1 extra into ${venv##*/}, with pip..." >&2
    if ! install_editable "[$1]" >"$log" 2>&1; then
        echo "Carrying on without the $1 extra. To try again, read and delete $log" >&2
    fi
}

# `install_copy FOLDER`, after `prepare`: installs the checkout there afresh, as pip would for a user.
# Its modules are compiled if they can be. pip would carry on after a compiler's error; this doesn't.
install_copy() {
    rm -rf "$1" && mkdir -p "$1"
    if ! "$venv/bin/python" -m pip install --disable-pip-version-check --verbose --no-compile \
        --no-deps --no-build-isolation --target "$1" "$root" >"$1.log" 2>&1 </dev/null ||
        grep -q "compiling failed" "$1.log"; then
        grep -B 20 -m 1 -E "compiling failed|ERROR" "$1.log" >&2
        echo "Could not build the package. The whole log is $1.log" >&2
        exit 1
    fi
}
