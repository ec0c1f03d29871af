package dev.sagan.projects;

import dev.sagan.platform.Refusal;
import dev.sagan.platform.TarWriter;
import dev.sagan.platform.Texts;
import dev.sagan.platform.process.Command;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** A repository of the owner's, or a folder in one, which then counts as the root. Never an agent's clone. */
public final class GitRepository {
    private static final String LINK_MODE = "120000";

    private final Git git;

    private GitRepository(Path folder) {
        this.git = new Git(folder);
    }

    public static GitRepository at(Path folder) {
        GitRepository repository;
        try {
            repository = new GitRepository(folder.toRealPath());
        } catch (IOException e) {
            throw unusable(folder + " does not exist on the server. Name the folder of a git repository.");
        }
        Command.Result probe = repository.git.attempt("rev-parse", "--git-dir");
        if (probe.exitCode() == Command.NOT_FOUND) {
            throw unusable("git is not installed on the server. Install it, and try again.");
        }
        if (probe.errors().contains("safe.directory")) {
            throw unusable(folder + " belongs to another user, so git does not trust it. If you do, run: "
                    + "git config --global --add safe.directory "
                    + Texts.shellWord(repository.folder().toString()));
        }
        if (!probe.succeeded()) {
            throw unusable(folder + " is not a git repository. Run \"git init\" there, and commit the code.");
        }
        return repository;
    }

    private static Refusal unusable(String message) {
        return Refusal.invalid("invalid_repository", message);
    }

    public Path folder() {
        return git.folder();
    }

    /** Writes where an agent's branch would go, as permissions say nothing of a full disk or a confined service. */
    public void requireWritable() {
        Path store = folder().resolve(git.line("rev-parse", "--git-common-dir")).normalize();
        Path branches = store.resolve(Files.isDirectory(store.resolve("reftable")) ? "reftable" : "refs/heads");
        for (Path place : List.of(store, store.resolve("objects"), branches)) {
            try {
                if (Files.exists(place)) {
                    // Git takes no file of this ending for a branch.
                    Files.delete(Files.createTempFile(place, "sagan-", ".lock"));
                }
            } catch (IOException e) {
                throw unusable("The server, as " + System.getProperty("user.name") + ", cannot write to " + place
                        + ", so agents' branches cannot be saved. Give that user write access and free disk space;"
                        + " under a confined systemd unit, add the repository to ReadWritePaths.");
            }
        }
    }

    public boolean isTopLevel() {
        return git.line("rev-parse", "--show-prefix").isEmpty();
    }

    /** The full id of the commit that a branch, a tag or {@code HEAD} names. */
    public String commit(String revision) {
        Command.Result result =
                git.attempt("rev-parse", "--verify", "--quiet", "--end-of-options", revision + "^{commit}");
        if (!result.succeeded()) {
            throw unusable(
                    revision.equals("HEAD")
                            ? folder() + " has no commit yet. Commit the code: only what is committed runs."
                            : folder() + " has no branch or commit \"" + revision + "\".");
        }
        return result.output().strip();
    }

    /** Changed, staged and untracked paths: none of them is in the commit. */
    public List<String> uncommittedChanges() {
        if (git.line("rev-parse", "--is-inside-work-tree").equals("false")) {
            return List.of();
        }
        return git
                .entries("status", "--porcelain", "-z", "--no-renames", "--untracked-files=normal", "--", ".")
                .stream()
                .map(entry -> entry.substring("XY ".length()))
                .toList();
    }

    /** A text file as it is in a commit. A link is read as the file of that commit that it names. */
    public Optional<String> read(String commit, String path) {
        return blob(commit, path)
                .flatMap(text -> git.line("ls-tree", commit, "--", path).startsWith(LINK_MODE)
                        ? blob(
                                commit,
                                Path.of(path).resolveSibling(text).normalize().toString())
                        : Optional.of(text));
    }

    private Optional<String> blob(String commit, String path) {
        Command.Result result = git.attempt("cat-file", "blob", commit + ":" + path);
        return result.succeeded() ? Optional.of(result.output()) : Optional.empty();
    }

    /**
     * Writes every file of a commit: submodules, LFS content and {@code export-ignore} files too.
     *
     * @throws Refusal if part of it is not on this machine
     */
    public void archive(String commit, TarWriter tar) throws IOException {
        new CommitArchive(git, tar, "").write(commit);
    }

    /** Makes a new repository that shares nothing with this one, with the commit checked out as the branch. */
    public void copyTo(Path destination, String commit, String branch) throws IOException {
        Git copy = new Git(Files.createDirectories(destination));
        copy.output("init", "--quiet", "--template=");
        copy.output(
                "-c", "protocol.version=2", "fetch", "--quiet", "--no-tags", "--depth=50", folder().toString(), commit);
        copy.output("checkout", "--quiet", "-B", branch, commit);
    }

    /** Takes in the commits of a bundle, and returns its {@code HEAD}. */
    public String receive(Path bundle) {
        // Older gits take a bundle on trust, so see that its commit is whole before any branch names it.
        String head =
                git.line("bundle", "list-heads", bundle.toString(), "HEAD").replaceFirst(" .*", "");
        git.output("bundle", "unbundle", bundle.toString());
        git.output("rev-list", "--quiet", "--objects", commit(head), "--not", "--all");
        return head;
    }

    /** At most {@code limit} characters, saying so if that is not all. No program that the repository names is run. */
    public String diff(String from, String to, int limit) {
        String diff = Texts.storable(git.output(
                "diff", "--no-ext-diff", "--no-textconv", "--no-color", "--stat", "--patch", from, to, "--"));
        return diff.length() <= limit
                ? diff
                : Texts.cut(diff, limit) + "\n(The rest is left out. Read the files listed at the top.)";
    }

    public boolean isAncestor(String ancestor, String commit) {
        return git.attempt("merge-base", "--is-ancestor", ancestor, commit).succeeded();
    }
}
