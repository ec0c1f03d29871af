package dev.sagan.projects;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sagan.platform.Refusal;
import dev.sagan.testing.TestRepository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BranchesTest {
    @TempDir
    Path folder;

    private TestRepository repository;
    private Branches branches;
    private String base;

    @BeforeEach
    void create() {
        repository = TestRepository.create(folder.resolve("repo"));
        base = repository
                .write("notes.txt", "one\n")
                .write(".gitignore", "results.csv\n")
                .commit();
        branches = new Branches(GitRepository.at(repository.folder()));
    }

    @Test
    void mergesExactlyTheCommitIntoABaseThatMovedOnAndKeepsUncommittedWork() throws IOException {
        String commit = agentsCommit("new.txt", "new\n");
        repository.git("checkout", "--quiet", "agent");
        repository.write("later.txt", "Nobody reviewed this.\n").commit();
        repository.git("checkout", "--quiet", "main");
        String moved = repository.write("other.txt", "other\n").commit();
        repository.write("notes.txt", "staged\n").git("add", "notes.txt");
        repository.write("README.md", "unsaved\n");
        for (String hook : List.of("post-merge", "pre-merge-commit", "reference-transaction")) {
            repository.write(".git/hooks/" + hook, "#!/bin/sh\ntouch hook-ran\n");
            assertThat(repository
                            .folder()
                            .resolve(".git/hooks/" + hook)
                            .toFile()
                            .setExecutable(true))
                    .isTrue();
        }

        String merged = merge(commit);

        assertThat(repository.git("log", "-1", "--format=%H %P")).isEqualTo(merged + " " + moved + " " + commit);
        assertThat(repository.git("status", "--porcelain").lines()).containsExactly("M README.md", "M  notes.txt");
        assertThat(Files.readString(repository.folder().resolve("new.txt"))).isEqualTo("new\n");
        assertThat(repository.folder().resolve("later.txt")).doesNotExist();
        assertThat(merge(commit)).isEqualTo(merged);
    }

    @Test
    void settingABranchLeavesNoCommitOfTheOwnersWithoutOne() {
        String owners = repository.write("fix.txt", "By hand.\n").commit();
        assertThat(branches.set("sagan/x", base)).isEmpty();
        assertThat(branches.set("sagan/x", owners)).isEmpty();

        String aside = branches.set("sagan/x", base).orElseThrow();

        assertThat(branches.tip("sagan/x")).contains(base);
        assertThat(branches.tip(aside)).contains(owners);
    }

    @Test
    void aBaseThatIsNotCheckedOutMovesAndNoFileDoes() {
        String commit = agentsCommit("new.txt", "new\n");
        repository.write("other.txt", "other\n").commit();
        repository.git("checkout", "--quiet", "-b", "elsewhere");

        assertThat(merge(commit)).isEqualTo(repository.git("rev-parse", "main"));
        assertThat(repository.git("show", "main:new.txt")).isEqualTo("new");
        assertThat(repository.folder().resolve("new.txt")).doesNotExist();
    }

    @Test
    void aBaseInAnotherWorkingTreeIsUpdatedThere() {
        String commit = agentsCommit("new.txt", "new\n");
        repository.git("checkout", "--quiet", "-b", "elsewhere");
        repository.git("worktree", "add", folder.resolve("second tree").toString(), "main");

        assertThat(merge(commit)).isEqualTo(commit);
        assertThat(folder.resolve("second tree/new.txt")).hasContent("new");
    }

    @Test
    void aConflictIsNamed() {
        String commit = agentsCommit("notes.txt", "the agent's\n");
        repository.write("notes.txt", "the owner's\n").commit();

        assertRefusedWithNothingChanged(commit, "conflicts in notes.txt");
    }

    @ParameterizedTest
    @ValueSource(strings = {"notes.txt", "untracked.txt", "results.csv"})
    void aChangedUntrackedOrIgnoredFileIsNeverOverwritten(String path) {
        String commit = agentsCommit(path, "the agent's\n");
        repository.write(path, "the owner's\n").git("config", "merge.autoStash", "true");

        assertRefusedWithNothingChanged(commit, path);
        assertThat(repository.folder().resolve(path)).hasContent("the owner's");
    }

    @Test
    void aFilterIsNeverRun() {
        String commit = agentsCommit(".gitattributes", "* filter=strip\n");
        repository.git("config", "filter.strip.smudge", "touch filter-ran; cat");

        merge(commit);
        assertThat(repository.folder().resolve("filter-ran")).doesNotExist();

        repository.git("config", "--unset", "filter.strip.smudge");
        String filtered = agentsCommit("notes.txt", "two\n");
        repository.git("config", "filter.strip.smudge", "touch filter-ran; cat");
        assertRefusedWithNothingChanged(filtered, "notes.txt would run the git filter strip");
    }

    @Test
    void commitsFromBeforeTheDiffAreNotSlippedIn() {
        base = agentsCommit("first.txt", "From an unmerged parent.\n");
        repository.git("checkout", "--quiet", "agent");
        String commit = repository.write("second.txt", "second\n").commit();
        repository.git("checkout", "--quiet", "main");

        assertRefusedWithNothingChanged(commit, "more than its diff");
    }

    @Test
    void aPushNeverTakesAwayAnothersWork() {
        String bare = folder.resolve("remote.git").toString();
        repository.git("init", "--quiet", "--bare", bare);
        repository.git("remote", "add", "origin", bare);
        String commit = agentsCommit("new.txt", "new\n");
        branches.push("origin", commit, "sagan/x");
        assertThat(repository.git("ls-remote", "origin")).isEqualTo(commit + "\trefs/heads/sagan/x");

        String theirs = repository.write("theirs.txt", "theirs\n").commit();
        repository.git("push", "--force", "origin", "main:sagan/x");

        assertThatThrownBy(() -> branches.push("origin", commit, "sagan/x")).hasMessageContaining("overwrites nothing");
        assertThat(repository.git("ls-remote", "origin")).startsWith(theirs);
        assertThatThrownBy(() -> branches.push("orign", commit, "sagan/x")).hasMessageContaining("Name one of: origin");
    }

    private String agentsCommit(String path, String text) {
        repository.git("checkout", "--quiet", "-B", "agent");
        repository.write(path, text).git("add", "--force", path);
        String commit = repository.commit();
        repository.git("checkout", "--quiet", "main");
        return commit;
    }

    private String merge(String commit) {
        return branches.merge(base, commit, "main", "Merge");
    }

    private void assertRefusedWithNothingChanged(String commit, String cause) {
        String before = repository.git("status", "--porcelain=v2", "--branch");

        assertThatThrownBy(() -> merge(commit)).isInstanceOf(Refusal.class).hasMessageContaining(cause);

        assertThat(repository.git("status", "--porcelain=v2", "--branch")).isEqualTo(before);
        assertThat(repository.folder().resolve(".git/MERGE_HEAD")).doesNotExist();
    }
}
