# shellcheck shell=bash
# The generated pages are up to date (`make docs` renews them), and no page has a dead link.
bash "$SOURCE/docs/reference.sh" "$(dirname "$(command -v mapgen)")" .
diff -u "$SOURCE/docs/options.md" options.md
diff -u "$SOURCE/docs/rules.md" rules.md

while IFS= read -r page; do
    while IFS= read -r link; do
        [[ -e $(dirname "$page")/$link ]] || fail "$page links to $link"
    done < <(grep -oP '\]\(\K(?!https?:)[^)#]+' "$page")
done < <(find "$SOURCE/README.md" "$SOURCE/docs" "$SOURCE/samples" -name '*.md')
