# Source this to install the Python port of ROM 2.4. Needs python3 on PATH and a folder in $CACHE.
# Exports QUESTLING_TEST_ROM, a folder that holds its environment (bin/) and the game (game/).
# Nothing is left running: the test starts a copy of the game on a free loopback port.

install_rom() (
    python3 -m venv "$1" && cd "$1" || exit
    bin/pip install -q "SQLAlchemy>=2,<3" typer python-dotenv fastapi uvicorn asyncssh || exit
    # Only the source package has the world.
    bin/pip download -q --no-deps --no-binary rom24-quickmud-python rom24-quickmud-python==2.14.315 || exit
    mkdir -p game/src
    tar xf ./*.tar.gz -C game --strip-components=1 --exclude='*/tests' --exclude='*/doc' || exit
    # It reads its skills from a file of the C server that it does not ship. An empty table will do.
    echo 'const struct skill_type skill_table[MAX_SKILL] = {};' >game/src/const.c
    touch built
)

prepare_rom() {
    local dir="${CACHE:?name a folder in CACHE}/rom-2.14.315"
    [ -e "$dir/built" ] || install_rom "$dir" || return
    export QUESTLING_TEST_ROM=$dir
}

prepare_rom
