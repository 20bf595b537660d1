# Prints what each argument becomes when it is typed at a prompt and Tab is pressed.
zmodload zsh/zpty
zpty shell zsh -f -i
zpty -w shell 'fpath=(functions $fpath); autoload compinit; compinit -u -D; bindkey -e'
zpty -w shell 'show() { print -r -- $BUFFER >>completed; BUFFER= }; zle -N show; bindkey "^T" show'
# Keys that arrive before the line editor runs would be taken by the terminal.
zpty -w shell 'PS1="re""ady>"'
zpty -r shell seen '*ready>*'
for line; do zpty -n -w shell "$line"$'\t\C-t'; done
zpty -w shell 'print "do""ne"'
zpty -r shell seen '*done*'
zpty -d shell
cat completed
