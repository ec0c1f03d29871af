package dev.sagan.cli;

import static java.util.Objects.requireNonNull;

import dev.sagan.platform.Json;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.Texts;
import dev.sagan.transfer.Exporter;
import dev.sagan.transfer.FolderFile;
import dev.sagan.transfer.FolderTree;
import dev.sagan.transfer.Problem;
import dev.sagan.transfer.TaskFolder;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.node.ObjectNode;

@Command(name = "export", description = "Write every experiment as a task folder.")
final class ExportCommand extends Subcommand {
    record Listing(List<Exporter.Entry> tasks) {}

    record Report(int tasks, List<Problem> problems) {}

    @Parameters(paramLabel = "DIR", description = "A new or empty folder.")
    Path folder;

    private final List<Problem> problems = new ArrayList<>();

    @Override
    void run() throws IOException, InterruptedException {
        try (Stream<Path> present = Files.list(Files.createDirectories(folder))) {
            if (present.anyMatch(path -> !path.endsWith(".git"))) {
                throw Refusal.invalid(folder + " is not empty. Name a new folder.");
            }
        }
        List<Exporter.Entry> entries =
                api().get(ImportCommand.FOLDERS, Listing.class).tasks();
        ObjectNode registry = Json.object()
                .put("highest_id", entries.isEmpty() ? 0 : entries.getLast().number());
        ObjectNode tasks = registry.putObject("tasks");
        var bar = new ProgressBar(shell(), entries.size());
        for (Exporter.Entry entry : entries) {
            TaskFolder task = api().get(ImportCommand.FOLDERS + "/" + entry.number(), TaskFolder.class);
            for (FolderFile file : task.files()) {
                write(task.path() + "/" + file.path(), file);
            }
            FolderTree.linkLatestPlan(folder.resolve(task.path()), task);
            tasks.putObject(String.valueOf(entry.number()))
                    .put("path", "tasks/" + task.path())
                    .put("title", entry.title())
                    .put("kind", entry.kind());
            bar.show(tasks.size());
        }
        Files.writeString(folder.resolve(FolderTree.REGISTRY), registry.toPrettyString() + "\n");
        List<String> lines =
                new ArrayList<>(problems.stream().map(Problem::words).toList());
        lines.add("Wrote " + Texts.count(entries.size(), "task") + " to " + folder + ".");
        output().result(new Report(entries.size(), problems), lines);
        if (!problems.isEmpty()) {
            exitWithFailure();
        }
    }

    private void write(String path, FolderFile file) throws IOException, InterruptedException {
        Path target = folder.resolve(path);
        Files.createDirectories(requireNonNull(target.getParent()));
        byte[] content = file.content();
        if (content != null) {
            Files.write(target, content, StandardOpenOption.CREATE_NEW);
            return;
        }
        try (InputStream in = api().download(ImportCommand.FOLDERS + "/files/" + file.sha256())) {
            Files.copy(in, target);
            if (!FolderTree.hashed(file.path(), target).sha256().equals(file.sha256())) {
                problems.add(new Problem(path, null, "the stored file is damaged. Restore it from a backup."));
            }
        } catch (ApiRefusal e) {
            problems.add(new Problem(path, null, String.valueOf(e.getMessage())));
        }
    }
}
