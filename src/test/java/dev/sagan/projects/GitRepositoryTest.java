package dev.sagan.projects;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sagan.platform.Sha256;
import dev.sagan.platform.TarWriter;
import dev.sagan.testing.TestRepository;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GitRepositoryTest {
    @TempDir
    Path folder;

    private TestRepository repository;

    @BeforeEach
    void createRepository() {
        repository = TestRepository.create(folder.resolve("main repo"));
    }

    @Test
    void archivesExportIgnoredFilesSubmodulesAndLongNames() throws IOException {
        addSubmodule();
        String longName = "deep/" + "n".repeat(150) + ".txt";
        repository
                .write(".gitattributes", "kept.txt export-ignore\n")
                .write("kept.txt", "kept")
                .write(longName, "x".repeat(5000))
                .commit();

        assertThat(archived(repository.folder()))
                .containsEntry("kept.txt", "kept")
                .containsEntry("vendor/lib/lib.txt", "library")
                .containsEntry(longName, "x".repeat(5000));
    }

    @Test
    void refusesASubmoduleThatIsNotCheckedOut() {
        addSubmodule();
        repository.git("submodule", "deinit", "--all", "--force");

        assertThatThrownBy(() -> archived(repository.folder())).hasMessageContaining("git submodule update --init");
    }

    @Test
    void archivesLfsContentOrSaysHowToFetchIt() throws IOException {
        String id = Sha256.of("weights");
        repository
                .write("model.bin", "version https://git-lfs.github.com/spec/v1\noid sha256:" + id + "\nsize 7\n")
                .commit();
        assertThatThrownBy(() -> archived(repository.folder()))
                .hasMessageContaining("model.bin")
                .hasMessageContaining("git lfs fetch");

        repository.write(".git/lfs/objects/" + id.substring(0, 2) + "/" + id.substring(2, 4) + "/" + id, "weights");

        assertThat(archived(repository.folder())).containsEntry("model.bin", "weights");
    }

    @Test
    void takesAFolderOfARepositoryAsTheRoot() throws IOException {
        repository.write("study/run.sh", "true").commit();
        repository.write("study/new.txt", "untracked").write("elsewhere.txt", "untracked");

        assertThat(archived(repository.folder().resolve("study"))).containsOnlyKeys("run.sh");
        assertThat(GitRepository.at(repository.folder().resolve("study")).uncommittedChanges())
                .containsExactly("study/new.txt");
    }

    @Test
    void saysWhatToDoAboutAFolderWithNoRepositoryOrNoCommit() throws IOException {
        Path plain = Files.createDirectory(folder.resolve("plain"));
        assertThatThrownBy(() -> GitRepository.at(plain)).hasMessageContaining("git init");

        new TestRepository(plain).git("init", "--quiet");

        assertThatThrownBy(() -> GitRepository.at(plain).commit("HEAD")).hasMessageContaining("has no commit yet");
    }

    private void addSubmodule() {
        TestRepository library =
                TestRepository.create(folder.resolve("library")).write("lib.txt", "library");
        library.commit();
        repository.git(
                "-c",
                "protocol.file.allow=always",
                "submodule",
                "add",
                "--quiet",
                library.folder().toString(),
                "vendor/lib");
        repository.commit();
    }

    private static Map<String, String> archived(Path root) throws IOException {
        GitRepository git = GitRepository.at(root);
        var bytes = new ByteArrayOutputStream();
        TarWriter writer = new TarWriter(bytes);
        git.archive(git.commit("HEAD"), writer);
        writer.finish();
        Map<String, String> files = new HashMap<>();
        try (var tar = new TarArchiveInputStream(new ByteArrayInputStream(bytes.toByteArray()))) {
            for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
                files.put(entry.getName(), new String(tar.readAllBytes(), UTF_8));
            }
        }
        return files;
    }
}
