package dev.sagan.cli;

import dev.sagan.api.LibraryJson.LibrarySettingsChange;
import dev.sagan.api.LibraryJson.NewSource;
import dev.sagan.api.LibraryJson.SourceChange;
import dev.sagan.api.LibraryJson.SourceList;
import dev.sagan.api.LibraryJson.SourceReply;
import dev.sagan.literature.LibrarySettings;
import dev.sagan.literature.PaperSource;
import dev.sagan.literature.PaperSources;
import dev.sagan.platform.Coded;
import dev.sagan.platform.Refusal;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(
        name = "source",
        description = "Choose what the daily job reads.",
        subcommands = {
            PaperSourceCommands.ListAll.class,
            PaperSourceCommands.Add.class,
            PaperSourceCommands.Change.class,
            PaperSourceCommands.Remove.class
        })
final class PaperSourceCommands {
    static final String SOURCES = "/api/lit-sources";

    abstract static class OfASource extends Subcommand {
        @Parameters(paramLabel = "SOURCE", description = "Its id or its query.")
        String source;

        final String path() throws IOException, InterruptedException {
            List<PaperSource> named = api().get(SOURCES, SourceList.class).sources().stream()
                    .filter(each ->
                            each.id().toString().equals(source) || each.query().equals(source))
                    .toList();
            if (named.size() != 1) {
                throw Refusal.notFound(
                        "\"" + source + "\" names no one source. Take its id from: sagan library source list");
            }
            return SOURCES + "/" + named.getFirst().id();
        }
    }

    @Command(name = "list", description = "List the sources, with how each was last read.")
    static final class ListAll extends Subcommand {
        @Override
        void run() throws IOException, InterruptedException {
            SourceList list = api().get(SOURCES, SourceList.class);
            List<List<String>> rows = list.sources().stream()
                    .map(source -> List.of(
                            source.id().toString(),
                            source.enabled() ? "on" : "off",
                            source.name(),
                            source.latest() == null
                                    ? "Not read yet."
                                    : (source.hasFailed() ? "Failed. " : "")
                                            + source.latest().words()))
                    .toList();
            output().result(
                            list,
                            rows.isEmpty()
                                    ? List.of("No sources. Add one with: sagan library source add arxiv cs.LG")
                                    : Output.table(rows));
        }
    }

    @Command(name = "add", description = "Add a source, and turn it on.")
    static final class Add extends Subcommand {
        @Parameters(
                index = "0",
                paramLabel = "KIND",
                description = "arxiv, feed, semantic_scholar, hacker_news or openreview.")
        String kind;

        @Parameters(
                index = "1..*",
                arity = "1..*",
                paramLabel = "QUERY",
                description = "Words, arXiv categories, a venue's id, or a feed's address.")
        List<String> query;

        @Option(
                names = "--limit",
                paramLabel = "N",
                description = "The most items a day. Default: " + PaperSources.USUAL_LIMIT + ".")
        @Nullable
        Integer limit;

        @Override
        void run() throws IOException, InterruptedException {
            var source = new NewSource(Coded.parse(PaperSource.Kind.class, kind), String.join(" ", query), limit);
            SourceReply reply = api().post(SOURCES, source, SourceReply.class);
            output().result(
                            reply,
                            "Added " + reply.source().name() + ". Read it now with: sagan schedule run lit_review");
        }
    }

    @Command(name = "set", description = "Turn a source on or off, or change its limit.")
    static final class Change extends OfASource {
        @Option(names = "--enabled", paramLabel = "BOOL", arity = "1")
        @Nullable
        Boolean enabled;

        @Option(names = "--limit", paramLabel = "N")
        @Nullable
        Integer limit;

        @Override
        void run() throws IOException, InterruptedException {
            SourceReply reply = api().call("PATCH", path(), new SourceChange(enabled, limit), SourceReply.class);
            PaperSource changed = reply.source();
            output().result(
                            reply,
                            changed.name() + " is " + (changed.enabled() ? "on" : "off") + ", with a limit of "
                                    + changed.limit() + ".");
        }
    }

    @Command(name = "remove", description = "Remove a source. What it found stays.")
    static final class Remove extends OfASource {
        @Override
        void run() throws IOException, InterruptedException {
            output().result(api().call("DELETE", path(), null, JsonNode.class), "Removed.");
        }
    }

    @Command(name = "settings", description = "See or set what the library may reach.")
    static final class Settings extends Subcommand {
        private static final String SETTINGS = "/api/lit-settings";

        @Option(
                names = "--check-cited",
                paramLabel = "BOOL",
                arity = "1",
                description = "Whether to look up the papers that agents cite.")
        @Nullable
        Boolean checkCited;

        @Option(names = "--allow", paramLabel = "HOST[:PORT]", description = "Let it fetch from this private host.")
        List<String> allow = new ArrayList<>();

        @Option(names = "--disallow", paramLabel = "HOST[:PORT]")
        List<String> disallow = new ArrayList<>();

        @Option(
                names = "--address",
                paramLabel = "CATALOG=URL",
                description =
                        "Reach arxiv, doi, semantic_scholar, hacker_news or openreview through a mirror. With no URL, at its own address.")
        Map<String, String> addresses = new HashMap<>();

        @Option(
                names = "--semantic-scholar-key-file",
                paramLabel = "FILE",
                description = "Holds the key. An empty file removes it.")
        @Nullable
        Path keyFile;

        @Override
        void run() throws IOException, InterruptedException {
            LibrarySettings.Values values = api().get(SETTINGS, LibrarySettings.Values.class);
            if (!spec.commandLine().getParseResult().matchedOptions().stream().allMatch(option -> option.inherited())) {
                List<String> hosts = Stream.concat(values.privateHosts().stream(), allow.stream())
                        .filter(host -> !disallow.contains(host))
                        .toList();
                var change = new LibrarySettingsChange(
                        checkCited, hosts, addresses, keyFile == null ? null : LocalFiles.readText(keyFile));
                values = api().call("PATCH", SETTINGS, change, LibrarySettings.Values.class);
            }
            List<List<String>> rows = new ArrayList<>(List.of(
                    List.of("Cited papers", values.checkCited() ? "looked up" : "not looked up"),
                    List.of(
                            "Private hosts",
                            values.privateHosts().isEmpty() ? "none" : String.join(", ", values.privateHosts())),
                    List.of("Semantic Scholar key", values.hasSemanticScholarKey() ? "set" : "none")));
            values.addresses().forEach((catalog, address) -> rows.add(List.of(catalog.label(), address)));
            output().result(values, Output.table(rows));
        }
    }
}
