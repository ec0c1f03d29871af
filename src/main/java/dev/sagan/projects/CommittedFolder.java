package dev.sagan.projects;

import java.util.List;

/** A folder as it is in a commit. */
public record CommittedFolder(GitRepository repository, String commit, String path) {
    /** The names directly in it, in git's order; none if the commit has no such folder. */
    public List<String> names() {
        return new Git(repository.folder())
                .entries("ls-tree", "--name-only", "-z", commit, "--", path + "/").stream()
                        .map(entry -> entry.substring(path.length() + 1))
                        .toList();
    }
}
