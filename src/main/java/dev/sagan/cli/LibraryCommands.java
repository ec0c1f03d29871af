package dev.sagan.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.sagan.api.LibraryJson.BibtexFile;
import dev.sagan.api.LibraryJson.CitedList;
import dev.sagan.api.LibraryJson.Duplicate;
import dev.sagan.api.LibraryJson.LitItemAdded;
import dev.sagan.api.LibraryJson.LitItemList;
import dev.sagan.api.LibraryJson.LitItemReply;
import dev.sagan.api.LibraryJson.LitItemView;
import dev.sagan.api.LibraryJson.PaperToAdd;
import dev.sagan.api.LibraryJson.SourceList;
import dev.sagan.api.LibraryJson.TextToCheck;
import dev.sagan.literature.CitedPaper;
import dev.sagan.literature.Intake;
import dev.sagan.references.Bibtex;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "library",
        description = "Add, read and export papers. To read the sources now: sagan schedule run lit_review",
        subcommands = {
            LibraryCommands.Add.class,
            LibraryCommands.ListAll.class,
            LibraryCommands.Show.class,
            LibraryCommands.Mark.class,
            LibraryCommands.Merge.class,
            LibraryCommands.Import.class,
            LibraryCommands.Export.class,
            LibraryCommands.Check.class,
            PaperSourceCommands.class,
            PaperSourceCommands.Settings.class
        })
final class LibraryCommands {
    private static final String ITEMS = "/api/lit-items";

    static LitItemView find(ApiClient api, String paper) throws IOException, InterruptedException {
        return api.get(ITEMS + "/find?reference=" + ApiClient.encode(paper), LitItemReply.class)
                .litItem();
    }

    abstract static class OfAPaper extends Subcommand {
        @Parameters(
                index = "0",
                paramLabel = "PAPER",
                description = "Its arXiv id, DOI, address, or id in the library.")
        String paper;

        final LitItemView paper() throws IOException, InterruptedException {
            return find(api(), paper);
        }
    }

    abstract static class OfAView extends Subcommand {
        @Option(
                names = "--view",
                paramLabel = "VIEW",
                description = "kept (the default), suggested, queue, dismissed or all.")
        String view = "kept";

        @Option(
                names = "--state",
                paramLabel = "STATE",
                description = "Only those in this reading state, such as unread.")
        @Nullable
        String state;

        @Option(
                names = "--words",
                paramLabel = "WORDS",
                description = "Only those with these in their title, authors or tags.")
        String words = "";

        final String query() {
            return "?view=" + ApiClient.encode(view) + "&q=" + ApiClient.encode(words)
                    + (state == null ? "" : "&readState=" + ApiClient.encode(state));
        }
    }

    private static String name(LitItemView item) {
        return Stream.of(item.arxivId(), item.doi())
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(item.id().toString());
    }

    @Command(name = "add", description = "Add a paper by its arXiv id, DOI or address.")
    static final class Add extends Subcommand {
        @Parameters(paramLabel = "PAPER")
        String paper;

        @Option(names = "--title", paramLabel = "TITLE", description = "Add it under this title, and look nothing up.")
        @Nullable
        String title;

        @Override
        void run() throws IOException, InterruptedException {
            LitItemAdded added = api().post(ITEMS + "/lookup", new PaperToAdd(paper, title), LitItemAdded.class);
            output().result(
                            added,
                            (added.created() ? "Added: " : "The library already has it: ")
                                    + added.litItem().title());
        }
    }

    @Command(name = "list", description = "List papers.")
    static final class ListAll extends OfAView {
        @Option(names = "--limit", paramLabel = "N", description = "Default: 50.")
        int limit = 50;

        @Override
        void run() throws IOException, InterruptedException {
            LitItemList list = api().get(ITEMS + query() + "&limit=" + limit, LitItemList.class);
            List<List<String>> rows = list.litItems().stream()
                    .map(item -> List.of(
                            name(item),
                            item.ranking() == null
                                    ? "-"
                                    : String.valueOf(item.ranking().score()),
                            item.readState().code(),
                            item.title()))
                    .toList();
            output().result(list, rows.isEmpty() ? List.of("No papers in this view.") : Output.table(rows));
            if (view.equals("suggested")) {
                api().get(PaperSourceCommands.SOURCES, SourceList.class).sources().stream()
                        .filter(source -> source.enabled() && source.hasFailed())
                        .forEach(source -> output().progress(source.name() + " failed. "
                                + requireNonNull(source.latest()).words()));
            }
        }
    }

    @Command(name = "show", description = "Print a paper, with why it matters.")
    static final class Show extends OfAPaper {
        @Override
        void run() throws IOException, InterruptedException {
            LitItemView item = paper();
            output().result(
                            new LitItemReply(true, item),
                            Stream.of(
                                            item.title(),
                                            String.join(", ", item.authors()),
                                            item.url(),
                                            item.summaryMd(),
                                            item.relevanceReasonMd(),
                                            item.threatReasonMd(),
                                            item.abstractText(),
                                            item.notesMd())
                                    .filter(part -> part != null && !part.isEmpty())
                                    .collect(joining("\n\n")));
        }
    }

    @Command(name = "mark", description = "Set a paper's reading state, queue it, keep it or dismiss it.")
    static final class Mark extends OfAPaper {
        @Parameters(
                index = "1",
                paramLabel = "AS",
                description =
                        "unread, summary_read, saved_for_later, reading, read or read_deeply; queued or unqueued; kept or dismissed.")
        String mark;

        @Override
        void run() throws IOException, InterruptedException {
            Map<String, Object> change = switch (mark) {
                case "queued", "unqueued" -> Map.of("queued", mark.equals("queued"));
                case "kept", "dismissed" -> Map.of("shelf", mark);
                default -> Map.of("readState", mark);
            };
            LitItemReply reply = api().call("PATCH", ITEMS + "/" + paper().id(), change, LitItemReply.class);
            output().result(reply, "Marked as " + mark + ": " + reply.litItem().title());
        }
    }

    @Command(name = "merge", description = "Merge a duplicate into a paper, with its notes, comments and links.")
    static final class Merge extends OfAPaper {
        @Parameters(index = "1", paramLabel = "DUPLICATE")
        String duplicate;

        @Override
        void run() throws IOException, InterruptedException {
            LitItemReply reply =
                    api().post(ITEMS + "/" + paper().id() + "/merge", new Duplicate(duplicate), LitItemReply.class);
            output().result(reply, "Merged into: " + reply.litItem().title());
        }
    }

    @Command(
            name = "import",
            description = "Import a BibTeX file. If an entry cannot be read, the rest are added, and it exits with 1.")
    static final class Import extends Subcommand {
        @Parameters(paramLabel = "FILE")
        Path file;

        @Override
        void run() throws IOException, InterruptedException {
            Intake.Imported imported =
                    api().post(ITEMS + "/import", new BibtexFile(LocalFiles.readText(file)), Intake.Imported.class);
            output().result(
                            imported,
                            Stream.concat(
                                            Stream.of(imported.words()),
                                            imported.problems().stream().map(Bibtex.Problem::words))
                                    .toList());
            if (!imported.problems().isEmpty()) {
                exitWithFailure();
            }
        }
    }

    @Command(name = "export", description = "Print papers as BibTeX.")
    static final class Export extends OfAView {
        @Override
        void run() throws IOException, InterruptedException {
            try (InputStream file = api().download(ITEMS + "/export.bib" + query())) {
                String bibtex = new String(file.readAllBytes(), UTF_8);
                output().result(new BibtexFile(bibtex), bibtex.strip());
            }
        }
    }

    @Command(
            name = "check",
            description =
                    "Look up the papers that a text cites. Exits with 1 if one is not found, or is another paper.")
    static final class Check extends Subcommand {
        @Parameters(paramLabel = "FILE", description = "Markdown or plain text.")
        Path file;

        @Override
        void run() throws IOException, InterruptedException {
            TextToCheck text = new TextToCheck(LocalFiles.readText(file));
            CitedList list = api().post("/api/cited-papers/check", text, CitedList.class);
            while (list.citedPapers().stream().anyMatch(paper -> paper.status() == CitedPaper.Status.PENDING)) {
                Thread.sleep(ScheduleCommands.POLL);
                list = api().post("/api/cited-papers/check", text, CitedList.class);
            }
            List<List<String>> rows = list.citedPapers().stream()
                    .map(paper -> List.of(paper.status().label(), paper.cited(), paper.note()))
                    .toList();
            output().result(list, rows.isEmpty() ? List.of("It cites no paper.") : Output.table(rows));
            if (list.citedPapers().stream().anyMatch(CitedPaper::isSuspect)) {
                exitWithFailure();
            }
        }
    }
}
