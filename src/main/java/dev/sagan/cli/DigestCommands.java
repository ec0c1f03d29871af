package dev.sagan.cli;

import dev.sagan.api.JournalJson.DigestChange;
import dev.sagan.api.JournalJson.DigestList;
import dev.sagan.api.JournalJson.DigestReply;
import dev.sagan.api.SharingJson.LinkView;
import dev.sagan.journal.Digest;
import dev.sagan.platform.Refusal;
import java.io.IOException;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "digest",
        description = "Read and edit weekly digests. To draft one: sagan schedule run weekly_digest",
        subcommands = {
            DigestCommands.ListAll.class,
            DigestCommands.Show.class,
            DigestCommands.Edit.class,
            DigestCommands.MakeLink.class
        })
final class DigestCommands {
    private static final String DIGESTS = "/api/weekly-digests";

    abstract static class OfAWeek extends Subcommand {
        @Option(
                names = "--week",
                paramLabel = "DATE",
                description = "Any day of it, such as 2026-03-29. Default: the newest digest's.")
        @Nullable
        LocalDate week;

        final Digest digest() throws IOException, InterruptedException {
            LocalDate monday = week == null ? null : week.with(DayOfWeek.MONDAY);
            return api().get(DIGESTS + "?limit=200", DigestList.class).digests().stream()
                    .filter(digest -> monday == null || digest.weekStart().equals(monday))
                    .findFirst()
                    .orElseThrow(() ->
                            Refusal.notFound("There is no such digest. Draft it with: sagan schedule run weekly_digest"
                                    + (week == null ? "" : " --day " + week)));
        }
    }

    @Command(name = "list", description = "List the digests, newest week first.")
    static final class ListAll extends Subcommand {
        @Override
        void run() throws IOException, InterruptedException {
            DigestList list = api().get(DIGESTS, DigestList.class);
            List<List<String>> rows = list.digests().stream()
                    .map(digest -> List.of(
                            digest.weekStart().toString(),
                            digest.origin(),
                            digest.id().toString()))
                    .toList();
            output().result(list, rows.isEmpty() ? List.of("No digests yet.") : Output.table(rows));
        }
    }

    @Command(name = "show", description = "Print a digest's Markdown.")
    static final class Show extends OfAWeek {
        @Override
        void run() throws IOException, InterruptedException {
            Digest digest = digest();
            output().result(new DigestReply(true, digest), digest.bodyMd());
        }
    }

    @Command(name = "edit", description = "Replace a digest's text. No later draft then replaces it.")
    static final class Edit extends OfAWeek {
        @Parameters(paramLabel = "FILE", description = "Markdown.")
        Path file;

        @Override
        void run() throws IOException, InterruptedException {
            var change = new DigestChange(LocalFiles.readText(file), null, null);
            DigestReply reply = api().call("PATCH", DIGESTS + "/" + digest().id(), change, DigestReply.class);
            output().result(reply, "Saved: " + reply.digest().title() + ".");
        }
    }

    @Command(
            name = "link",
            description = "Print a link to a digest that needs no account. End it with: sagan share withdraw LINK")
    static final class MakeLink extends OfAWeek {
        @Override
        void run() throws IOException, InterruptedException {
            LinkView link = api().post(DIGESTS + "/" + digest().id() + "/share", Map.of(), LinkView.class);
            output().result(link, link.fullUrl());
        }
    }
}
