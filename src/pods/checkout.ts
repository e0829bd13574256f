/** Marks where a clone began, so that a diagnosis sees committed work too. */
const BASE = 'refs/sluice/base';

/**
 * Clones out of the steps' reach, since one of them could plant a hook while the credential is in use. The folder
 * itself is kept: a running Pod would not see one that was made again.
 */
export const CHECKOUT_SCRIPT = `
clone=$(mktemp -d)
git clone --quiet --no-hardlinks -- "$CHECKOUT_URL" "$clone"
cd "$clone"
if [ -n "$CHECKOUT_REF" ] && ! git checkout --quiet "$CHECKOUT_REF" -- 2>/dev/null; then
  git fetch --quiet origin "$CHECKOUT_REF"
  git checkout --quiet FETCH_HEAD
fi
[ -z "$CHECKOUT_BRANCH" ] || git checkout --quiet -B "$CHECKOUT_BRANCH"
if git rev-parse --quiet --verify HEAD; then git update-ref ${BASE} HEAD; fi
unset GIT_USERNAME GIT_PASSWORD
if [ -L "$CHECKOUT_PATH" ] || [ ! -d "$CHECKOUT_PATH" ]; then rm -f "$CHECKOUT_PATH"; fi
mkdir -p "$CHECKOUT_PATH"
chmod -R u+rwX "$CHECKOUT_PATH" 2>/dev/null || true
find "$CHECKOUT_PATH" -mindepth 1 -maxdepth 1 ! -name lost+found -exec rm -rf {} +
cp -RP . "$CHECKOUT_PATH"
`;

/** Prints what has changed since the clone, new files included, without writing to the checkout. */
export const inspectScript = (goneCode: number, chars: number): string => `
[ -d "$CHECKOUT_PATH/.git" ] && cd "$CHECKOUT_PATH" && git --git-dir=.git rev-parse 2>/dev/null || exit ${goneCode}
export GIT_ALTERNATE_OBJECT_DIRECTORIES="$PWD/.git/objects" GIT_OBJECT_DIRECTORY=$(mktemp -d) GIT_INDEX_FILE=$(mktemp -u)
base=$(git rev-parse --quiet --verify ${BASE} || git hash-object -t tree /dev/null)
git read-tree "$base"
git add --all
git diff --cached --no-ext-diff --no-textconv --stat --patch "$base" | { head -c ${chars * 4}; cat >/dev/null; }
`;
