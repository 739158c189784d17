# shellcheck shell=bash
# Completion for systole.
_systole() {
    local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} words
    local sessions=${XDG_DATA_HOME:-$HOME/.local/share}/systole/sessions
    case $previous in
    --output-format) words="text json stream-json" ;;
    --permission-mode) words="default draft acceptEdits plan dontAsk bypassPermissions" ;;
    --provider) words="anthropic openai openai-compatible" ;;
    --model | --fallback-model) words="opus sonnet haiku" ;;
    draft) words="diff apply discard" ;;
    -r | --resume | diff | apply | discard | --allow-protected | --skip-unfit)
        words=$(find "$sessions" -mindepth 1 -maxdepth 1 -name '*-*' -printf '%f\n' 2>/dev/null | grep -xE '[0-9a-f-]+')
        ;;
    --settings | --mcp-config | --add-dir) return ;;
    *)
        if [[ $current == -* ]]; then
            words=$("$1" --help | grep -oE '^  (-., )?--[A-Za-z-]+' | grep -oE -- '--.*')
        elif ((COMP_CWORD == 1)) && [[ -n $current ]]; then
            words=draft
        fi
        ;;
    esac
    mapfile -t COMPREPLY < <(compgen -W "${words-}" -- "$current")
}
complete -o default -F _systole systole
