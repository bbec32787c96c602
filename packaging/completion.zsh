#compdef kernelpin
# The program knows its own commands; where it has no answer, files are offered.
local -a candidates=(${(f)"$("${words[1]}" complete "${(@)words[2,CURRENT]}" 2>/dev/null)"})
if (($#candidates)); then compadd -a candidates; else _files; fi
