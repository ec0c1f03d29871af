package dev.sagan.cli;

import dev.sagan.api.LinkJson.InsightAcceptance;
import dev.sagan.api.LinkJson.InsightList;
import dev.sagan.api.LinkJson.InsightView;
import dev.sagan.api.LinkJson.LineageList;
import dev.sagan.api.LinkJson.NamedRecord;
import dev.sagan.api.LinkJson.NewEdge;
import dev.sagan.api.LinkJson.OneEdge;
import dev.sagan.api.LinkJson.OneInsight;
import dev.sagan.api.LinkJson.RecordView;
import dev.sagan.api.LinkJson.TieList;
import dev.sagan.api.Ok;
import dev.sagan.knowledge.LinkType;
import dev.sagan.platform.Coded;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.Texts;
import dev.sagan.timeline.EntityKind;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "link",
        description = "Link records, and see what joins them. A record is 12, 12/result, B3, T4,"
                + " a paper's arXiv id or DOI, an id, or the address of its page.",
        subcommands = {
            LinkCommands.Add.class,
            LinkCommands.Remove.class,
            LinkCommands.ListAll.class,
            LinkCommands.Lineage.class,
            LinkCommands.Proposed.class,
            LinkCommands.Accept.class,
            LinkCommands.Dismiss.class
        })
final class LinkCommands {

    private static final String INSIGHTS = "/api/insights";
    private static final Pattern PAPER_ID =
            Pattern.compile("(?i)(arxiv:|doi:|https?://(arxiv|doi)\\.org/|10\\.\\d{4,9}/|\\d{4}\\.\\d{4}).*");

    static String name(RecordView record) {
        return (record.marker().isEmpty() ? kind(record.kind()) + ":" : record.marker()) + " " + record.title();
    }

    private static String kind(EntityKind kind) {
        return switch (kind) {
            case CLEAN_RESULT -> "result";
            case LIT_ITEM -> "paper";
            case PROJECT_NARRATIVE -> "narrative";
            default -> kind.code().replace('_', ' ');
        };
    }

    static RecordView find(ApiClient api, String name) throws IOException, InterruptedException {
        String known = PAPER_ID.matcher(name).matches()
                ? LibraryCommands.find(api, name).id().toString()
                : name;
        return api.get("/api/records?name=" + ApiClient.encode(known), NamedRecord.class)
                .record();
    }

    private static TieList ties(ApiClient api, RecordView record) throws IOException, InterruptedException {
        return api.get("/api/graph/" + record.kind().code() + "/" + record.id(), TieList.class);
    }

    private static LinkType type(String typed) {
        return Coded.parse(LinkType.class, typed.toLowerCase(Locale.ROOT).replace('-', '_'));
    }

    private static String sentence(RecordView from, LinkType type, RecordView to) {
        return "\"" + name(from) + "\" " + type.forward() + " \"" + name(to) + "\".";
    }

    abstract static class OnLink extends Subcommand {

        @Parameters(index = "0", paramLabel = "FROM")
        String from;

        @Parameters(index = "1", paramLabel = "TYPE", description = "Such as supports, contradicts, cites or baseline.")
        String type;

        @Parameters(index = "2", paramLabel = "TO")
        String to;
    }

    @Command(name = "add", description = "Link two records.")
    static final class Add extends OnLink {

        @Option(names = "--note", paramLabel = "TEXT")
        @Nullable
        String note;

        @Override
        void run() throws IOException, InterruptedException {
            LinkType wanted = type(type);
            RecordView first = find(api(), from);
            RecordView second = find(api(), to);
            OneEdge added = api().post(
                            "/api/edges",
                            new NewEdge(first.kind(), first.id(), second.kind(), second.id(), wanted, note),
                            OneEdge.class);
            output().result(
                            added,
                            (added.edge() == null ? "Linked already: " : "Linked: ") + sentence(first, wanted, second));
        }
    }

    @Command(name = "remove", description = "Remove a link.")
    static final class Remove extends OnLink {

        @Override
        void run() throws IOException, InterruptedException {
            LinkType wanted = type(type);
            RecordView first = find(api(), from);
            RecordView second = find(api(), to);
            UUID id = ties(api(), first).ties().stream()
                    .flatMap(tie -> Stream.ofNullable(tie.edge()))
                    .filter(edge -> edge.toId().equals(second.id())
                            && edge.fromId().equals(first.id())
                            && edge.type() == wanted)
                    .findFirst()
                    .orElseThrow(() -> Refusal.notFound(
                            "There is no such link. See them with: sagan link list " + Texts.shellWord(from)))
                    .id();
            output().result(
                            api().call("DELETE", "/api/edges/" + id, Map.of(), Ok.class),
                            "Removed: " + sentence(first, wanted, second));
        }
    }

    @Command(name = "list", description = "List a record's links, back-links, results and follow-ups.")
    static final class ListAll extends Subcommand {

        @Parameters(paramLabel = "RECORD")
        String record;

        @Override
        void run() throws IOException, InterruptedException {
            TieList list = ties(api(), find(api(), record));
            List<String> lines = new ArrayList<>(List.of(name(list.record())));
            lines.addAll(
                    list.ties().isEmpty()
                            ? List.of("Nothing is linked to it.")
                            : Output.table(list.ties().stream()
                                    .map(tie -> List.of("", tie.words(), name(tie.record())))
                                    .toList()));
            output().result(list, lines);
        }
    }

    @Command(name = "lineage", description = "Show an experiment among its parents and follow-ups.")
    static final class Lineage extends Subcommand {

        @Mixin
        ExperimentArgument target;

        @Override
        void run() throws IOException, InterruptedException {
            LineageList list = api().get(target.path(api()) + "/lineage", LineageList.class);
            output().result(
                            list,
                            Output.table(list.lineage().stream()
                                    .map(member -> List.of(
                                            "  ".repeat(member.generation()) + "#" + member.number(),
                                            member.status().code(),
                                            member.title()))
                                    .toList()));
        }
    }

    @Command(name = "proposed", description = "List the links that the insight scan proposes.")
    static final class Proposed extends Subcommand {

        @Override
        void run() throws IOException, InterruptedException {
            InsightList list = api().get(INSIGHTS + "?status=proposed", InsightList.class);
            List<String> lines = list.insights().stream()
                    .flatMap(insight -> Stream.of(
                            insight.id().toString(),
                            "  " + sentence(insight.from(), insight.type(), insight.to()),
                            "  " + insight.why()))
                    .toList();
            output().result(
                            list,
                            lines.isEmpty()
                                    ? List.of("None waits. Scan now with: sagan schedule run insight_scan")
                                    : lines);
        }
    }

    abstract static class OnProposal extends Subcommand {

        @Parameters(paramLabel = "ID", description = "From: sagan link proposed")
        UUID id;

        final void decide(String move, Object body, String done) throws IOException, InterruptedException {
            OneInsight reply = api().post(INSIGHTS + "/" + id + "/" + move, body, OneInsight.class);
            InsightView insight = reply.insight();
            output().result(reply, done + sentence(insight.from(), insight.type(), insight.to()));
        }
    }

    @Command(name = "accept", description = "Make a proposed link.")
    static final class Accept extends OnProposal {

        @Option(names = "--type", paramLabel = "TYPE", description = "Instead of the one proposed.")
        @Nullable
        String type;

        @Override
        void run() throws IOException, InterruptedException {
            decide("accept", new InsightAcceptance(type == null ? null : type(type)), "Linked: ");
        }
    }

    @Command(name = "dismiss", description = "Dismiss a proposed link. That pair is not proposed again.")
    static final class Dismiss extends OnProposal {

        @Override
        void run() throws IOException, InterruptedException {
            decide("dismiss", Map.of(), "Dismissed: ");
        }
    }
}
