# shellcheck shell=bash
# What the tools' scripts share. Sourcing it sets `tools`, and the folder that Cargo builds in.

tools=$(dirname "$(realpath "${BASH_SOURCE[0]}")")
CARGO_TARGET_DIR=$(realpath -m "${CARGO_TARGET_DIR:-$tools/target}")
export CARGO_TARGET_DIR

# Ends the script with the status that every tool gives for an error.
die() {
    echo "${0##*/}: $1" >&2
    exit 2
}

require() {
    local program
    for program; do
        command -v "$program" >/dev/null || die "install $program"
    done
}

# Installs those of the Debian packages that are missing. Callers take turns, as `apt-get update`
# fails where it would have to wait for another.
apt_install() {
    local cache=${XDG_CACHE_HOME:-$HOME/.cache}/tautochrone package missing=()
    command -v apt-get >/dev/null || die "install your system's equivalent of Debian's $*"
    for package; do
        [[ $(dpkg-query -Wf '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0

    local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
    ((EUID == 0)) || apt=(sudo "${apt[@]}")
    local install=("${apt[@]}" install -y --no-install-recommends "${missing[@]}")
    mkdir -p "$cache"
    {
        flock 8
        # The package lists may be absent or stale.
        "${install[@]}" >/dev/null 2>&1 || { "${apt[@]}" update && "${install[@]}" >/dev/null; }
    } 8>"$cache/apt.lock"
}

# Puts a Python environment with requirements.txt first on PATH, after making it if need be.
use_python() {
    local venv=$tools/target/venv
    mkdir -p "$tools/target"
    {
        flock 9
        if ! cmp -s "$tools/requirements.txt" "$venv/requirements.txt"; then
            python3 -m venv --clear "$venv"
            "$venv/bin/pip" install --quiet --disable-pip-version-check --no-compile \
                -r "$tools/requirements.txt"
            cp "$tools/requirements.txt" "$venv"
        fi
    } 9>"$venv.lock"
    PATH=$venv/bin:$PATH
}
