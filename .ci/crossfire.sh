# Source this to unpack Debian's Crossfire server into the folder $CACHE. It is not installed, since installing starts a
# service that listens on every interface. Exports QUESTLING_TEST_CROSSFIRE, the folder that holds its usr/ and etc/.
# Nothing is left running: agent/servers/crossfire/ starts it, in a network namespace of its own.

download_crossfire() (
    cd "$1" && apt-get download -qq crossfire-server crossfire-common crossfire-maps
)

prepare_crossfire() {
    local dir="${CACHE:?name a folder in CACHE}/crossfire"
    if [ ! -e "$dir/unpacked" ]; then
        mkdir -p "$dir/debs"
        download_crossfire "$dir/debs" || { apt-get update -qq && download_crossfire "$dir/debs"; } || return
        for deb in "$dir"/debs/*.deb; do dpkg -x "$deb" "$dir" || return; done
        touch "$dir/unpacked"
    fi
    if ldd "$dir/usr/sbin/crossfire-server" | grep -q 'not found'; then
        apt-get install -y -qq libcurl3-gnutls >/dev/null || return
    fi
    export QUESTLING_TEST_CROSSFIRE=$dir
}

prepare_crossfire
