# Source this to install Evennia and build its tutorial world. Needs python3 on PATH and a folder in $CACHE.
# Exports QUESTLING_TEST_EVENNIA, a folder that holds the program (bin/) and the built game (game/).
# Nothing is left running: the tests start a copy of the game on free loopback ports, since they also restart it.

build_tutorial_world() (
    cd "$1" && rm -rf game || exit
    export PATH="$1/bin:$PATH" EVENNIA_SUPERUSER_USERNAME=builder EVENNIA_SUPERUSER_EMAIL=builder@localhost
    export EVENNIA_SUPERUSER_PASSWORD=$(python -c 'import secrets; print(secrets.token_hex(12))')
    free_port='import socket; print(socket.create_server(("127.0.0.1", 0)).getsockname()[1])'
    export TELNET_PORT=$(python -c "$free_port") AMP_PORT=$(python -c "$free_port")
    evennia --init game && cd game || exit
    cat >>server/conf/settings.py <<'SETTINGS'
import os

TELNET_INTERFACES = ["127.0.0.1"]
TELNET_PORTS = [int(os.environ["TELNET_PORT"])]
AMP_PORT = int(os.environ["AMP_PORT"])
WEBSERVER_ENABLED = WEBCLIENT_ENABLED = WEBSOCKET_CLIENT_ENABLED = GAME_INDEX_ENABLED = False
CREATION_THROTTLE_LIMIT = LOGIN_THROTTLE_LIMIT = 100
SETTINGS
    trap 'evennia stop' EXIT
    evennia migrate && evennia start || exit
    # The first start restarts the game once, after the command has returned. On a busy machine the launcher
    # may also give up before it has started the game at all.
    for turn in $(seq 360); do
        grep -qs "successfully restarted" server/logs/server.log && break
        if [ $((turn % 40)) = 0 ] && [ ! -e server/logs/server.log ]; then evennia start; fi
        sleep 0.5
    done
    python - <<'BUILD'
import os
import socket

with socket.create_connection(("127.0.0.1", int(os.environ["TELNET_PORT"])), timeout=120) as link:
    for command, awaited in (
        ("", b"connect"),
        (f"connect builder {os.environ['EVENNIA_SUPERUSER_PASSWORD']}", b"You become"),
        ("batchcommand tutorial_world.build", b"applied."),
    ):
        link.sendall(command.encode() + b"\r\n")
        heard = b""
        while awaited not in heard:
            heard += link.recv(65536) or exit("Evennia closed the connection")
BUILD
)

prepare_evennia() {
    local dir="${CACHE:?name a folder in CACHE}/evennia-5.0.1"
    if [ ! -e "$dir/built" ]; then
        python3 -m venv "$dir" && "$dir/bin/python" -m pip install -q evennia==5.0.1 || return
        build_tutorial_world "$dir" >"$dir/build.log" 2>&1 || {
            tail -n 20 "$dir/build.log" >&2
            return 1
        }
        touch "$dir/built"
    fi
    export QUESTLING_TEST_EVENNIA=$dir
}

prepare_evennia
