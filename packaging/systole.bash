# shellcheck shell=bash
# Completion for systole.
_systole_sessions() {
    find "${XDG_DATA_HOME:-$HOME/.local/share}/systole/sessions" -mindepth 1 -maxdepth 1 -name '*-*' -printf '%f\n' \
        2>/dev/null | grep -xE '[0-9a-f-]+'
}

_systole() {
    local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} words
    if ((COMP_CWORD > 1)) && [[ ${COMP_WORDS[1]} == draft ]]; then
        if ((COMP_CWORD == 2)); then
            words="diff apply discard run"
        elif [[ $current != -* ]]; then
            words=$(_systole_sessions)
        elif [[ ${COMP_WORDS[2]} == apply ]]; then
            words="--allow-protected --skip-unfit --with-ignored"
        fi
    elif ((COMP_CWORD == 2)) && [[ $previous == job ]]; then
        words="list status run schedule unschedule"
    elif ((COMP_CWORD == 3)) && [[ ${COMP_WORDS[1]} == job ]]; then
        words=$("$1" job list 2>/dev/null | cut -f1)
    elif ((COMP_CWORD == 2)) && [[ $previous == mcp ]]; then
        words="login logout"
    elif ((COMP_CWORD == 2)) && [[ $previous == serve ]]; then
        words="--stdio --stop"
    else
        case $previous in
        --output-format) words="text json stream-json" ;;
        --permission-mode) words="default draft acceptEdits auto plan dontAsk bypassPermissions" ;;
        --provider)
            words="anthropic openai chatgpt ollama llama.cpp lmstudio vllm openrouter deepseek gemini openai-compatible"
            ;;
        --model | --fallback-model) words="sonnet opus fable haiku" ;;
        -r | --resume) words=$(_systole_sessions) ;;
        --settings | --mcp-config | --add-dir) ;;
        *)
            if [[ $current == -* ]]; then
                words=$("$1" --help | grep -oE '^  (-., )?--[A-Za-z-]+' | grep -oE -- '--.*')
            elif ((COMP_CWORD == 1)) && [[ -n $current ]]; then
                words="config doctor draft job login logout mcp serve"
                compopt -o plusdirs 2>/dev/null # Or "d" would never lead to a folder.
            fi
            ;;
        esac
    fi
    mapfile -t COMPREPLY < <(compgen -W "${words-}" -- "$current")
}
complete -o default -F _systole systole
