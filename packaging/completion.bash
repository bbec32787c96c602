# bash completion for kernelpin. The program knows its own commands; where it has no answer, files are offered.
_kernelpin() {
    mapfile -t COMPREPLY < <("$1" complete "${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null)
}
complete -o default -F _kernelpin kernelpin
