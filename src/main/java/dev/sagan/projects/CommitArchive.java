package dev.sagan.projects;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sagan.platform.Refusal;
import dev.sagan.platform.TarWriter;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Copies a commit's files out of git's object store. {@code git archive} would leave out submodules and
 * {@code export-ignore} files, and rewrite others.
 */
final class CommitArchive {
    private static final int LONGEST_LFS_POINTER = 1024;
    private static final Pattern LFS_POINTER =
            Pattern.compile("version https://git-lfs\\S+\\noid sha256:(\\p{XDigit}{64})\\nsize (\\d+)\\n");

    private record Entry(String mode, String object, String path) {
        static Entry parse(String line) {
            int tab = line.indexOf('\t');
            String[] fields = line.substring(0, tab).split(" ", -1);
            return new Entry(fields[0], fields[2], line.substring(tab + 1));
        }
    }

    private final Git git;
    private final TarWriter tar;
    private final String prefix;

    CommitArchive(Git git, TarWriter tar, String prefix) {
        this.git = git;
        this.tar = tar;
        this.prefix = prefix;
    }

    void write(String commit) throws IOException {
        List<Entry> entries = git.entries("ls-tree", "-r", "-z", commit).stream()
                .map(Entry::parse)
                .toList();
        if (entries.isEmpty() && prefix.isEmpty()) {
            throw incomplete(
                    "Nothing in " + git.folder() + " is committed. Commit the code: only what is committed runs.");
        }
        Process objects = git.command("cat-file", "--batch")
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        try (OutputStream requests = objects.getOutputStream();
                InputStream replies = objects.getInputStream()) {
            for (Entry entry : entries) {
                if (entry.mode().equals("160000")) {
                    writeSubmodule(entry);
                } else {
                    requests.write((entry.object() + "\n").getBytes(UTF_8));
                    requests.flush();
                    writeBlob(entry, replies);
                }
            }
        } finally {
            objects.destroy();
        }
    }

    private void writeBlob(Entry entry, InputStream replies) throws IOException {
        String[] header = readLine(replies).split(" ", -1);
        if (header.length != 3) {
            throw incomplete(
                    prefix + entry.path() + " is missing from the repository's objects. Run \"git fsck\" there.");
        }
        long size = Long.parseLong(header[2]);
        String path = prefix + entry.path();
        boolean executable = entry.mode().equals("100755");
        if (entry.mode().equals("120000")) {
            tar.link(path, new String(replies.readNBytes((int) size), UTF_8));
        } else if (size > LONGEST_LFS_POINTER) {
            tar.file(path, size, executable, replies);
        } else {
            byte[] content = replies.readNBytes((int) size);
            Matcher pointer = LFS_POINTER.matcher(new String(content, UTF_8));
            if (pointer.matches()) {
                tar.file(path, lfsObject(path, pointer.group(1), Long.parseLong(pointer.group(2))), executable);
            } else {
                tar.file(path, size, executable, new ByteArrayInputStream(content));
            }
        }
        readLine(replies);
    }

    private Path lfsObject(String path, String id, long size) throws IOException {
        Path object = git.folder()
                .resolve(git.line("rev-parse", "--git-common-dir"))
                .resolve(Path.of("lfs", "objects", id.substring(0, 2), id.substring(2, 4), id));
        if (!Files.isRegularFile(object) || Files.size(object) != size) {
            throw incomplete(
                    path + " is kept in Git LFS, and its content is not on this machine. Run \"git lfs fetch\" in "
                            + git.folder() + ".");
        }
        return object;
    }

    private void writeSubmodule(Entry entry) throws IOException {
        Git submodule = new Git(git.folder().resolve(entry.path()));
        if (!Files.exists(submodule.folder().resolve(".git"))
                || !submodule.attempt("cat-file", "-e", entry.object()).succeeded()) {
            throw incomplete("The submodule " + prefix + entry.path() + " is not checked out at its pinned commit. "
                    + "Run \"git submodule update --init --recursive\" in " + git.folder() + ".");
        }
        new CommitArchive(submodule, tar, prefix + entry.path() + "/").write(entry.object());
    }

    private static Refusal incomplete(String message) {
        return Refusal.invalid("incomplete_commit", message);
    }

    private static String readLine(InputStream in) throws IOException {
        StringBuilder line = new StringBuilder();
        for (int next = in.read(); next != '\n'; next = in.read()) {
            if (next < 0) {
                throw new EOFException("git cat-file ended early");
            }
            line.append((char) next);
        }
        return line.toString();
    }
}
