/// The steps of a commit, as a shell script. It runs as a separate process so that it finishes, and releases git's
/// lock, even if the server is killed.
///
/// Like `git commit --only`, it holds `index.lock` throughout and commits from a temporary index, so other staged files
/// stay staged and a failing hook leaves everything as it was. That command itself is unsuitable: it re-adds a file
/// that is shown as deleted but is still on disk, and its time is quadratic in the number of files.
enum CommitScript {
    enum Mode: String {
        case commit
        /// Only the last step, for a run that was killed outright.
        case finish
    }

    /// The files in the work folder. The caller writes those up to `start`, and the script writes the rest.
    enum File: String {
        case script, message, removed, present
        /// The index's entries for the present files that are staged. A mode may be recorded only there.
        case staged
        /// The commit that the changes were measured from. Empty before the first commit.
        case start
        /// What git and the hooks printed.
        case output
        /// The new commit, if one was made.
        case made
        /// Exists if another program kept the index locked.
        case locked
        /// Exists if another program moved the branch.
        case moved
    }

    /// Its arguments are the mode, the path of git, the index and the work folder. It begins once it has read a line.
    static let text = #"""
        mode=$1 git=$2 index=$3 work=$4
        read -r go || exit
        exec >>"$work/output" 2>&1 </dev/null
        start=$(cat "$work/start")

        in_index() { file=$1; shift; GIT_INDEX_FILE="$work/$file" "$git" "$@"; }
        owns_lock() { [ "$(cat "$index.lock" 2>/dev/null)" = "$work" ]; }
        take_lock() { owns_lock || (set -C; printf %s "$work" >"$index.lock") 2>/dev/null; }

        stage() {
            in_index "$1" update-index --force-remove -z --stdin <"$work/removed" &&
                in_index "$1" update-index --add --replace -z --stdin <"$work/present"
        }

        # Git may have been ended after it moved the branch, so the branch is asked and not git's exit status.
        find_commit() {
            [ -s "$work/tree" ] || return
            if [ -e "$work/succeeded" ]; then tree='[0-9a-f]*'; else tree=$(cat "$work/tree"); fi
            "$git" rev-list --first-parent --format='%T %H' ${start:+"^$start"} HEAD -- 2>/dev/null |
                sed -n "s/^$tree //p" | tail -n 1
        }

        # Hooks may have changed what was committed, so the index takes every changed entry from the commit itself.
        update_index() {
            take_lock || return
            rm -f "$work/after.lock"
            : >"$work/touched"
            # After a kill, the user may have removed the lock and gone on. What they staged since then stays.
            if [ -e "$index" ] && ! cmp -s "$index" "$work/before"; then
                [ "$("$git" rev-parse HEAD)" = "$1" ] && cp -p "$index" "$work/after" || return
                for copy in before after; do in_index $copy -c core.quotePath=true ls-files --stage; done |
                    LC_ALL=C sort | uniq -u | cut -f 2 >"$work/touched"
            fi
            "$git" -c core.quotePath=true diff-tree -r --no-renames --ignore-submodules=none \
                "${start:-$("$git" hash-object -t tree /dev/null)}" "$1" >"$work/changes" || return
            awk -F '\t' 'FILENAME == ARGV[1] { touched[$0]; next } !($2 in touched)' "$work/touched" "$work/changes" |
                sed 's/^:[0-7]* \([0-7]*\) [0-9a-f]* \([0-9a-f]*\) [A-Z]/\1 \2/' |
                in_index after update-index --index-info || return
            in_index after update-index -q --refresh
            mv -f "$work/after" "$index"
        }

        finish() {
            trap '' TERM INT HUP
            [ -s "$work/made" ] || find_commit >"$work/made"
            if [ -s "$work/made" ] && [ -e "$work/after" ]; then update_index "$(cat "$work/made")"; fi
            if owns_lock; then rm -f "$index.lock"; fi
            : >"$work/finished"
        }

        trap finish EXIT
        trap 'exit 1' TERM INT HUP
        [ "$mode" = commit ] || exit 0

        tries=0
        until take_lock; do
            tries=$((tries + 1))
            if [ $tries -gt 100 ]; then : >"$work/locked"; exit 1; fi
            sleep 0.05
        done
        if [ "$("$git" rev-parse --quiet --verify HEAD)" != "$start" ]; then : >"$work/moved"; exit 1; fi

        if [ -e "$index" ]; then
            for copy in before after draft; do cp -p "$index" "$work/$copy" || exit; done
        fi
        if [ -n "$start" ]; then in_index draft read-tree --reset -i "$start"; else in_index draft read-tree --empty; fi &&
            in_index draft update-index -z --index-info <"$work/staged" && stage draft && stage after || exit

        # Each hook is started through this, which gives it the environment of a plain commit. Before post-commit, it
        # also installs the index and gives the lock back, as git does.
        hooks=$("$git" rev-parse --git-path hooks)
        mkdir "$work/hooks" || exit
        cat >"$work/hook" <<'END'
        #!/bin/sh
        unset GIT_CONFIG_PARAMETERS
        export GIT_EDITOR=:
        if [ "${0##*/}" = post-commit ]; then
            : >"$ILS_COMMIT/succeeded"
            echo | sh "$ILS_COMMIT/script" finish "$ILS_GIT" "$ILS_INDEX" "$ILS_COMMIT"
            export GIT_INDEX_FILE="$ILS_INDEX"
        fi
        exec "$ILS_HOOKS/${0##*/}" "$@"
        END
        for name in pre-commit prepare-commit-msg commit-msg post-commit reference-transaction post-index-change pre-auto-gc
        do
            [ -x "$hooks/$name" ] || continue
            cp "$work/hook" "$work/hooks/$name" && chmod +x "$work/hooks/$name"
            [ -x "$work/hooks/$name" ] || { echo "No hook can be run from $work."; exit 1; }
        done

        # Git moves the branch only from the commit that it read as it started, and opens the editor after that.
        # So an "editor" that finds the branch still at `start` makes sure that the new commit follows `start`.
        cat >"$work/check" <<'END'
        work=${0%/*}
        [ -e "$work/tree" ] && exit 0
        if [ "$(git rev-parse --quiet --verify HEAD)" != "$(cat "$work/start")" ]; then : >"$work/moved"; exit 1; fi
        git write-tree >"$work/tree"
        END
        cleanup=$("$git" config commit.cleanup)
        case $cleanup in '' | default | scissors) cleanup=whitespace ;; esac
        export ILS_COMMIT="$work" ILS_GIT="$git" ILS_INDEX="$index" ILS_HOOKS="$hooks" GIT_EDITOR='sh "$ILS_COMMIT/check"'
        in_index draft -c core.hooksPath="$work/hooks" \
            commit --quiet --file="$work/message" --edit --no-status --cleanup="$cleanup" && : >"$work/succeeded"
        """#
}
