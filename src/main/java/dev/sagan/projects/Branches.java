package dev.sagan.projects;

import static java.util.stream.Collectors.joining;

import dev.sagan.platform.Refusal;
import dev.sagan.platform.Texts;
import dev.sagan.platform.process.Command;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Pushes and merges a commit that an agent wrote. Nothing in that commit is run, and no hook of the repository. */
public final class Branches {
    /** How the names of the branches that agents write to begin. */
    public static final String AGENTS_PREFIX = "sagan/";

    private static final String HEADS = "refs/heads/";
    private static final Duration PUSH_PATIENCE = Duration.ofMinutes(5);
    private static final int MOST_FILES_NAMED = 20;

    // ssh would otherwise ask on the server's terminal, and a credential manager in a window.
    private static final Map<String, String> NO_PROMPTS = Map.of(
            "GIT_ASKPASS", "", "SSH_ASKPASS", "false", "SSH_ASKPASS_REQUIRE", "force", "GCM_INTERACTIVE", "never");

    private final GitRepository repository;
    private final Git git;

    public Branches(GitRepository repository) {
        this.repository = repository;
        this.git = new Git(repository.folder());
    }

    /** Empty if HEAD is detached. */
    public Optional<String> checkedOut() {
        return Optional.ofNullable(Texts.blankToNull(git.line("branch", "--show-current")));
    }

    /** The commit of a local branch. */
    public Optional<String> tip(String branch) {
        Command.Result result = git.attempt("show-ref", "--verify", "--hash", HEADS + Texts.storable(branch));
        return result.succeeded() ? Optional.of(result.output().strip()) : Optional.empty();
    }

    /**
     * Sets one of Sagan's own branches. The owner may have added to it meanwhile, so no commit is left without a branch.
     *
     * @return the branch that now holds what it had, if the commit lacks that
     */
    public Optional<String> set(String branch, String commit) {
        Optional<String> aside = tip(branch)
                .filter(old -> !repository.isAncestor(old, commit))
                .map(old -> {
                    String name = branch + "-replaced-" + Texts.shortHash(old);
                    git.output("branch", "--force", "--no-track", name, old);
                    return name;
                });
        git.output("branch", "--force", "--no-track", branch, commit);
        return aside;
    }

    /** A file that was renamed counts under both names. */
    public List<String> changedFiles(String from, String to) {
        return git.entries("diff-tree", "-r", "-z", "--name-only", from, to);
    }

    void requireRemote(String name) {
        List<String> remotes = git.output("remote").lines().toList();
        if (!remotes.contains(name)) {
            throw Refusal.invalid(git.folder() + " has no remote of that name. "
                    + (remotes.isEmpty()
                            ? "Add one there with: git remote add NAME URL"
                            : "Name one of: " + String.join(", ", remotes) + "."));
        }
    }

    /** Never forces: a branch that somebody else has added to stays as it is. */
    public void push(String remote, String commit, String branch) {
        requireRemote(remote);
        ProcessBuilder push = git.command(
                "push",
                "--porcelain",
                "--no-follow-tags",
                "--no-signed",
                "--recurse-submodules=no",
                "--",
                remote,
                commit + ":" + HEADS + branch);
        push.environment().putAll(NO_PROMPTS);
        Command.Result result = Command.run(push, PUSH_PATIENCE);
        if (result.output().contains("[rejected]")) {
            throw Refusal.conflict(
                    "push_failed",
                    branch + " on " + remote + " has commits that this one lacks, and Sagan overwrites nothing. "
                            + "Rename or delete that branch there, then push again.");
        }
        if (!result.succeeded()) {
            throw Refusal.conflict(
                    "push_failed",
                    said(result) + "\nSee that the server's user can push to " + remote
                            + " without being asked anything, then push again.");
        }
    }

    /**
     * The merge is made among git's objects, and the branch then only moves forward to it, so a refusal changes nothing.
     *
     * @param base where the reviewed diff begins
     * @return the branch's new commit
     */
    public String merge(String base, String commit, String into, String message) {
        String tip = tip(into)
                .orElseThrow(() -> Refusal.conflict(
                        "no_such_branch",
                        git.folder() + " has no local branch \"" + into + "\". Name the branch to merge into."));
        if (repository.isAncestor(commit, tip)) {
            return tip;
        }
        if (!repository.isAncestor(base, tip)) {
            throw Refusal.conflict(
                    "base_not_merged",
                    "This work starts from " + Texts.shortHash(base) + ", which is not on " + into
                            + ", so merging would bring in more than its diff. Merge that commit first, or name a branch that has it.");
        }
        String merged = repository.isAncestor(tip, commit) ? commit : mergeCommit(tip, commit, into, message);
        Optional<Git> checkout = checkoutOf(into);
        // Both refuse anything but a step forward, in case the branch has just moved.
        Command.Result moved = checkout.isPresent()
                ? fastForward(checkout.get(), into, tip, merged)
                : git.attempt(
                        "-c",
                        "protocol.version=2",
                        "fetch",
                        "--no-tags",
                        "--no-write-fetch-head",
                        "--no-recurse-submodules",
                        "--no-auto-maintenance",
                        ".",
                        merged + ":" + HEADS + into);
        if (!moved.succeeded()) {
            throw Refusal.conflict(
                    "merge_blocked",
                    "Nothing was merged. Put this right in "
                            + checkout.orElse(git).folder() + ", then merge again:\n" + said(moved));
        }
        return merged;
    }

    private String mergeCommit(String tip, String commit, String into, String message) {
        Command.Result result =
                git.attempt("merge-tree", "--write-tree", "--name-only", "--no-messages", "-z", tip, commit);
        List<String> entries = Stream.of(result.output().split("\0", -1))
                .filter(entry -> !entry.isEmpty())
                .toList();
        if (result.exitCode() == 1 && !entries.isEmpty()) {
            throw Refusal.conflict(
                    "merge_conflict",
                    "Nothing was merged: " + into + " has changed too, and conflicts in "
                            + named(entries.subList(1, entries.size())) + ". Resolve it by hand on " + into
                            + " with: git merge " + commit);
        }
        if (!result.succeeded()) {
            throw Refusal.conflict(
                    "git_failed",
                    "Nothing was merged (" + result.lastLine()
                            + "). Merging into a branch that has moved on needs git 2.38 or newer.");
        }
        List<String> words = new ArrayList<>();
        if (!git.attempt("var", "GIT_COMMITTER_IDENT").succeeded()) {
            words.addAll(List.of("-c", "user.name=Sagan", "-c", "user.email=server@sagan.invalid"));
        }
        words.addAll(
                List.of("commit-tree", "--no-gpg-sign", "-p", tip, "-p", commit, "-m", message, entries.getFirst()));
        return git.line(words.toArray(String[]::new));
    }

    private Optional<Git> checkoutOf(String branch) {
        String folder = "";
        for (String entry : git.entries("worktree", "list", "--porcelain", "-z")) {
            if (entry.startsWith("worktree ")) {
                folder = entry.substring("worktree ".length());
            } else if (entry.equals("branch " + HEADS + branch)) {
                return Optional.of(new Git(Path.of(folder)));
            }
        }
        return Optional.empty();
    }

    /** git keeps uncommitted changes, and refuses if one is in the way. Ignored files get the same care. */
    private static Command.Result fastForward(Git checkout, String into, String tip, String merged) {
        List<String> words = new ArrayList<>();
        // A filter may be a script in the repository, which the agent may have rewritten.
        for (String filter : filters(checkout)) {
            List<String> filtered = checkout.entries(
                    "diff-tree", "-r", "-z", "--name-only", tip, merged, "--", ":(attr:filter=" + filter + ")");
            if (!filtered.isEmpty()) {
                throw Refusal.conflict(
                        "merge_blocked",
                        "Nothing was merged: checking out " + named(filtered) + " would run the git filter " + filter
                                + ". Merge by hand, or check out another branch and merge again.");
            }
            Stream.of("smudge=", "clean=", "process=", "required=false")
                    .forEach(setting -> words.addAll(List.of("-c", "filter." + filter + "." + setting)));
        }
        words.addAll(List.of("-c", "branch." + into + ".mergeOptions=", "-c", "maintenance.auto=false"));
        words.addAll(List.of("merge", "--ff-only", "--no-overwrite-ignore", "--no-autostash", "--no-stat", merged));
        return checkout.attempt(words.toArray(String[]::new));
    }

    private static List<String> filters(Git checkout) {
        return checkout.attempt("config", "--name-only", "--get-regexp", "^filter\\..+\\.")
                .output()
                .lines()
                .map(key -> key.substring("filter.".length(), key.lastIndexOf('.')))
                .distinct()
                .toList();
    }

    private static String named(List<String> files) {
        return files.stream().limit(MOST_FILES_NAMED).collect(joining(", "))
                + (files.size() > MOST_FILES_NAMED ? " and " + (files.size() - MOST_FILES_NAMED) + " more" : "");
    }

    private static String said(Command.Result result) {
        return Texts.cut(
                Texts.storable(
                        result.errors().isBlank()
                                ? result.lastLine()
                                : result.errors().strip()),
                2000);
    }
}
