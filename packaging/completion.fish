# The program knows its own commands; where it has no answer, files are offered.
function __kernelpin_candidates
    set -l words (commandline -opc)
    set -l begun (commandline -ct)
    $words[1] complete $words[2..] "$begun" 2>/dev/null | string match -r '.+'
end
complete -c kernelpin -n '__kernelpin_candidates >/dev/null' -f -a '(__kernelpin_candidates)'
