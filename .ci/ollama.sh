# Source this to start Ollama on a free loopback port with SmolLM2, a real model small enough for CI.
# Needs micromamba on PATH and a folder in $CACHE. Exports QUESTLING_TEST_OLLAMA (host:port) and
# QUESTLING_TEST_OLLAMA_MODEL, and defines stop_ollama.

stop_ollama() {
    if [ -n "${ollama_pid:-}" ]; then
        kill "$ollama_pid" 2>/dev/null || true
        wait "$ollama_pid" 2>/dev/null || true
        ollama_pid=
    fi
}

# The weights are converted once, and only the result is kept.
create_ollama_model() {
    local dir=$1 name=$2 file
    # One file a call: asked for several, the client wants a listing, which a mirror of the hub may not serve.
    for file in config.json generation_config.json model.safetensors tokenizer.json tokenizer_config.json \
        special_tokens_map.json; do
        "$dir/env/bin/hf" download HuggingFaceTB/SmolLM2-360M-Instruct "$file" \
            --local-dir "$dir/weights" --quiet >/dev/null || return
    done
    # Two threads can be ten times slower than one when the tests keep the cores busy.
    cat >"$dir/Modelfile" <<'MODELFILE'
FROM ./weights
PARAMETER num_thread 1
PARAMETER stop <|im_end|>
TEMPLATE """{{- range .Messages }}<|im_start|>{{ .Role }}
{{ .Content }}<|im_end|>
{{ end }}<|im_start|>assistant
"""
MODELFILE
    "$dir/env/bin/ollama" create "$name" -q q8_0 -f "$dir/Modelfile" >>"$dir/create.log" 2>&1 || {
        tail -n 5 "$dir/create.log" >&2
        return 1
    }
    rm -rf "$dir/weights"
}

start_ollama() {
    local dir="${CACHE:?name a folder in CACHE}/ollama" name=smollm2-360m host
    mkdir -p "$dir/home" || return
    if [ ! -e "$dir/installed" ]; then
        rm -rf "$dir/env"
        micromamba create -q -y -p "$dir/env" -c conda-forge 'ollama=0.24.0=cpu*' python=3.12 pip || return
        "$dir/env/bin/python" -m pip install -q huggingface_hub || return
        touch "$dir/installed"
    fi
    host=127.0.0.1:$("$dir/env/bin/python" -c 'import socket; print(socket.create_server(("127.0.0.1", 0)).getsockname()[1])')
    HOME="$dir/home" OLLAMA_HOST=$host OLLAMA_MODELS="$dir/models" OLLAMA_NO_CLOUD=1 OLLAMA_KEEP_ALIVE=-1 \
        OLLAMA_CONTEXT_LENGTH=2048 "$dir/env/bin/ollama" serve >"$dir/serve.log" 2>&1 &
    ollama_pid=$!
    for _ in $(seq 150); do
        OLLAMA_HOST=$host "$dir/env/bin/ollama" list >/dev/null 2>&1 && break
        sleep 0.2
    done
    if ! OLLAMA_HOST=$host "$dir/env/bin/ollama" show "$name" >/dev/null 2>&1; then
        OLLAMA_HOST=$host create_ollama_model "$dir" "$name" || {
            stop_ollama
            return 1
        }
    fi
    export QUESTLING_TEST_OLLAMA=$host QUESTLING_TEST_OLLAMA_MODEL=$name
}

start_ollama
