package dev.sagan.cli;

import dev.sagan.platform.Refusal;
import dev.sagan.platform.Texts;
import dev.sagan.transfer.FolderFile;
import dev.sagan.transfer.FolderTree;
import dev.sagan.transfer.Imported;
import dev.sagan.transfer.Problem;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToIntFunction;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(
        name = "import",
        description =
                "Import task folders. What cannot be read is reported, the rest is imported, and it exits with 1.")
final class ImportCommand extends Subcommand {
    static final String FOLDERS = "/api/task-folders";

    record Report(
            boolean dryRun,
            int added,
            int updated,
            int unchanged,
            int skipped,
            int events,
            int comments,
            int plans,
            int files,
            List<Problem> problems) {
        List<String> lines() {
            List<String> lines =
                    new ArrayList<>(problems.stream().map(Problem::words).toList());
            lines.add("Tasks: %d added, %d updated, %d unchanged, %d left out."
                    .formatted(added, updated, unchanged, skipped));
            lines.add("New: " + Texts.count(events, "event") + ", " + Texts.count(comments, "comment") + ", "
                    + Texts.count(plans, "plan") + ", " + Texts.count(files, "file") + ".");
            if (dryRun) {
                lines.add("This was a dry run: nothing was changed.");
            }
            return lines;
        }
    }

    @Parameters(paramLabel = "DIR", description = "Holds <status>/<number>/body.md.")
    Path folder;

    @Option(names = "--dry-run", description = "Report what would happen, and change nothing.")
    boolean dryRun;

    private final List<Problem> problems = new ArrayList<>();
    private final List<Imported> results = new ArrayList<>();

    @Override
    void run() throws IOException, InterruptedException {
        var tree = new FolderTree(folder, problems::add);
        List<Integer> numbers = tree.numbers();
        if (numbers.isEmpty() && problems.isEmpty()) {
            throw Refusal.invalid(folder + " has no tasks. Name the folder that holds <status>/<number>/body.md.");
        }
        if (!dryRun && !numbers.isEmpty()) {
            api().post(FOLDERS + "/reserve", Map.of("highest", tree.highestNumber()), JsonNode.class);
        }
        var bar = new ProgressBar(shell(), numbers.size());
        int done = 0;
        for (int number : numbers) {
            Optional<FolderTree.Found> found = tree.read(number);
            if (found.isPresent()) {
                Imported imported = send(found.get());
                results.add(imported);
                imported.problems()
                        .forEach(problem -> problems.add(new Problem(
                                tree.nameOf(found.get().source(problem.file())), problem.line(), problem.message())));
            }
            bar.show(++done);
        }
        int added = count(Imported.Outcome.ADDED);
        int updated = count(Imported.Outcome.UPDATED);
        int unchanged = count(Imported.Outcome.UNCHANGED);
        var report = new Report(
                dryRun,
                added,
                updated,
                unchanged,
                numbers.size() - added - updated - unchanged,
                sum(Imported::events),
                sum(Imported::comments),
                sum(Imported::plans),
                sum(Imported::files),
                problems);
        output().result(report, report.lines());
        if (!problems.isEmpty()) {
            exitWithFailure();
        }
    }

    private Imported send(FolderTree.Found found) throws IOException, InterruptedException {
        String route = dryRun ? FOLDERS + "/dry-run" : FOLDERS;
        try {
            Imported imported = api().post(route, found.folder(), Imported.class);
            if (imported.missing().isEmpty()) {
                return imported;
            }
            Set<String> missing = new HashSet<>(imported.missing());
            for (FolderFile file : found.folder().files()) {
                if (missing.remove(file.sha256())) {
                    api().call("PUT", FOLDERS + "/files/" + file.sha256(), found.source(file.path()), JsonNode.class);
                }
            }
            imported = api().post(route, found.folder(), Imported.class);
            return imported.missing().isEmpty()
                    ? imported
                    : Imported.skipped(new Problem("", null, "its files did not reach the store. Import again."));
        } catch (ApiRefusal e) {
            return Imported.skipped(new Problem("", null, String.valueOf(e.getMessage())));
        }
    }

    private int count(Imported.Outcome outcome) {
        return sum(result -> result.outcome() == outcome ? 1 : 0);
    }

    private int sum(ToIntFunction<Imported> part) {
        return results.stream().mapToInt(part).sum();
    }
}
