package dev.sagan.cli;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.sagan.api.JournalJson.DayLog;
import dev.sagan.api.JournalJson.DayTrail;
import dev.sagan.api.JournalJson.EntryChange;
import dev.sagan.api.JournalJson.EntryList;
import dev.sagan.api.JournalJson.EntryReply;
import dev.sagan.api.JournalJson.EntryView;
import dev.sagan.api.JournalJson.NewEntry;
import dev.sagan.api.JournalJson.SnapshotAnswer;
import dev.sagan.api.JournalJson.SnapshotAsk;
import dev.sagan.api.JournalJson.SnapshotReply;
import dev.sagan.api.JournalJson.SnapshotSave;
import dev.sagan.api.JournalJson.TrailStep;
import dev.sagan.api.Ok;
import dev.sagan.journal.Days;
import dev.sagan.journal.LogEntry;
import dev.sagan.journal.Snapshot;
import dev.sagan.platform.Coded;
import dev.sagan.timeline.Entity;
import java.io.IOException;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.TypeConversionException;

@Command(
        name = "journal",
        description = "Keep the daily log, and make a day's snapshot.",
        subcommands = {
            JournalCommands.Show.class,
            JournalCommands.Find.class,
            JournalCommands.Add.class,
            JournalCommands.Edit.class,
            JournalCommands.Archive.class,
            JournalCommands.MakeSnapshot.class
        })
final class JournalCommands {
    private static final String LOG = "/api/daily-log";

    private static String described(String when, EntryView entry) {
        return when + "  " + entry.kind().label() + (entry.retracted() ? ", since retracted" : "") + "  " + entry.id()
                + "\n" + indented(entry.bodyMd());
    }

    private static String indented(String text) {
        return text.indent(4).stripTrailing();
    }

    abstract static class OnADay extends Subcommand {
        @Option(
                names = "--day",
                paramLabel = "DAY",
                description = "A date such as 2026-03-29, or yesterday. Default: today.")
        String day = "today";

        final String query() {
            return "?day=" + ApiClient.encode(day);
        }
    }

    static final class EntryKind implements ITypeConverter<LogEntry.Kind> {
        @Override
        public LogEntry.Kind convert(String text) {
            return Coded.find(LogEntry.Kind.class, text.equals("result") ? "clean_result" : text)
                    .orElseThrow(() -> new TypeConversionException("write note, decision, blocker or result"));
        }
    }

    @Command(name = "show", description = "Show a day's log.")
    static final class Show extends OnADay {
        @Option(names = "--trail", description = "Show what was done that day, and why, instead.")
        boolean trail;

        @Override
        void run() throws IOException, InterruptedException {
            if (trail) {
                DayTrail done = wholeTrail();
                List<String> lines = done.trail().reversed().stream()
                        .map(step -> step.record() + "  " + step.action() + "\n" + indented(step.why()))
                        .toList();
                output().result(done, lines.isEmpty() ? List.of("Nothing was done on " + done.day() + ".") : lines);
                return;
            }
            DayLog log = api().get(LOG + query(), DayLog.class);
            ZoneId zone = ZoneId.of(log.timeZone());
            List<String> lines = log.entries().stream()
                    .map(entry -> described(Days.clock(entry.createdAt(), zone), entry))
                    .toList();
            output().result(log, lines.isEmpty() ? List.of("Nothing is logged for " + log.day() + ".") : lines);
        }

        private DayTrail wholeTrail() throws IOException, InterruptedException {
            List<TrailStep> steps = new ArrayList<>();
            DayTrail page;
            do {
                page = api().get(LOG + "/trail" + query() + "&offset=" + steps.size(), DayTrail.class);
            } while (steps.addAll(page.trail()));
            return new DayTrail(page.day(), steps.stream().distinct().toList());
        }
    }

    @Command(name = "find", description = "List the newest entries, of all days, that hold every word.")
    static final class Find extends Subcommand {
        @Parameters(paramLabel = "WORD", arity = "0..*")
        List<String> words = List.of();

        @Option(
                names = "--kind",
                paramLabel = "KIND",
                converter = EntryKind.class,
                description = "note, decision, blocker or result.")
        LogEntry.@Nullable Kind kind;

        @Option(names = "--limit", paramLabel = "N", description = "How many at most. Default: 50.")
        int limit = 50;

        @Override
        void run() throws IOException, InterruptedException {
            String query = "?limit=" + limit + "&q=" + ApiClient.encode(String.join(" ", words))
                    + (kind == null ? "" : "&kind=" + kind.code());
            EntryList found = api().get(LOG + "/entries" + query, EntryList.class);
            List<String> lines = found.entries().stream()
                    .map(entry -> described(entry.day().toString(), entry))
                    .toList();
            output().result(found, lines.isEmpty() ? List.of("No entry matches.") : lines);
        }
    }

    @Command(name = "add", description = "Log a note, decision, blocker or result.")
    static final class Add extends OnADay {
        @Parameters(paramLabel = "TEXT", arity = "0..1", description = "Markdown.")
        @Nullable
        String text;

        @Option(names = "--file", paramLabel = "FILE", description = "Read the text from a file.")
        @Nullable
        Path file;

        @Option(
                names = "--kind",
                paramLabel = "KIND",
                converter = EntryKind.class,
                description = "note (the default), decision, blocker or result.")
        LogEntry.Kind kind = LogEntry.Kind.NOTE;

        @Option(
                names = "--about",
                paramLabel = "N",
                converter = RecordName.Converter.class,
                description = "An experiment, as 12, or a task, as T12.")
        @Nullable
        RecordName about;

        @Override
        void run() throws IOException, InterruptedException {
            String body = file == null ? text : LocalFiles.readText(file);
            if (body == null || (file != null && text != null)) {
                throw wrongUsage("Give either the text or --file");
            }
            Entity record = about == null ? null : about.find(api());
            var entry = new NewEntry(
                    kind, body, day, record == null ? null : record.kind(), record == null ? null : record.id());
            EntryReply reply = api().post(LOG, entry, EntryReply.class);
            output().result(
                            reply,
                            "Logged for " + reply.entry().day() + " as "
                                    + reply.entry().id() + ".");
        }
    }

    @Command(name = "edit", description = "Replace an entry's text.")
    static final class Edit extends Subcommand {
        @Parameters(index = "0", paramLabel = "ID")
        String id;

        @Parameters(index = "1", paramLabel = "TEXT")
        String text;

        @Override
        void run() throws IOException, InterruptedException {
            output().result(
                            api().call(
                                            "PATCH",
                                            LOG + "/" + ApiClient.encode(id),
                                            new EntryChange(null, text, null),
                                            EntryReply.class),
                            "Saved.");
        }
    }

    @Command(name = "archive", description = "Take an entry out of the log. Its day's page can restore it.")
    static final class Archive extends Subcommand {
        @Parameters(paramLabel = "ID")
        String id;

        @Override
        void run() throws IOException, InterruptedException {
            output().result(api().call("DELETE", LOG + "/" + ApiClient.encode(id), null, Ok.class), "Archived.");
        }
    }

    @Command(
            name = "snapshot",
            description = "Get a day's question, then --answer it for a draft, then --save that in the log.")
    static final class MakeSnapshot extends OnADay {
        private static final String SNAPSHOT = LOG + "/clean-result";

        @Option(names = "--answer", paramLabel = "TEXT", description = "Answer the question, and print the draft.")
        @Nullable
        String answer;

        @Option(names = "--save", description = "Put the draft in the log as a result.")
        boolean save;

        @Option(names = "--again", description = "Start over, with a new question.")
        boolean again;

        @Override
        void run() throws IOException, InterruptedException {
            Snapshot snapshot =
                    api().get(SNAPSHOT + query(), SnapshotReply.class).snapshot();
            snapshot = snapshot == null || again ? send("/question", new SnapshotAsk(day)) : written(snapshot);
            String date = snapshot.day().toString();
            if (answer != null) {
                snapshot = send("/draft", new SnapshotAnswer(date, answer));
            }
            if (save) {
                snapshot = send("/save", new SnapshotSave(date, null));
            }
            if (snapshot.note() != null) {
                output().progress(snapshot.note());
            }
            output().result(new SnapshotReply(snapshot), requireNonNullElse(snapshot.draftMd(), snapshot.question()));
            output().progress(
                            switch (snapshot.status()) {
                                case ASKING, ASKED -> "Answer it with --answer TEXT.";
                                case DRAFTING, DRAFTED -> "Put it in the log with --save.";
                                case SAVED -> "It is in the log, as a result.";
                            });
        }

        private Snapshot send(String step, Object body) throws IOException, InterruptedException {
            return written(requireNonNull(
                    api().post(SNAPSHOT + step, body, SnapshotReply.class).snapshot()));
        }

        private Snapshot written(Snapshot started) throws IOException, InterruptedException {
            Snapshot snapshot = started;
            while (snapshot.status().isWorking()) {
                Thread.sleep(ScheduleCommands.POLL);
                snapshot = requireNonNull(api().get(SNAPSHOT + "?day=" + started.day(), SnapshotReply.class)
                        .snapshot());
            }
            return snapshot;
        }
    }
}
