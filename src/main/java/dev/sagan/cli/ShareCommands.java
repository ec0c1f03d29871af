package dev.sagan.cli;

import dev.sagan.api.Ok;
import dev.sagan.api.SharingJson.LinkList;
import dev.sagan.api.SharingJson.LinkView;
import dev.sagan.api.SharingJson.Publication;
import dev.sagan.platform.Refusal;
import dev.sagan.timeline.Entity;
import dev.sagan.timeline.EntityKind;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "share",
        description = "Make, list and withdraw links that need no account.",
        subcommands = {
            ShareCommands.MakeLink.class,
            ShareCommands.Publish.class,
            ShareCommands.ListAll.class,
            ShareCommands.Withdraw.class
        })
final class ShareCommands {
    private static final String LINKS = "/api/share-links";

    @Command(name = "link", description = "Print the link to an accepted result or a project, made if it has none.")
    static final class MakeLink extends Subcommand {
        @ArgGroup(multiplicity = "1")
        SharedArgument shared = new SharedArgument();

        @Override
        void run() throws IOException, InterruptedException {
            if (shared.record != null) {
                throw wrongUsage("Only a --result or a --project has a link. For a record, use: sagan people invite");
            }
            Entity entity = shared.find(api());
            String collection = entity.kind() == EntityKind.PROJECT ? "/api/projects/" : "/api/clean-results/";
            LinkView link = api().post(collection + entity.id() + "/share", Map.of(), LinkView.class);
            output().result(link, link.fullUrl());
        }
    }

    @Command(
            name = "publish",
            description = "Publish a Markdown or HTML file, for anybody who knows or guesses its slug.")
    static final class Publish extends Subcommand {
        @Parameters(
                index = "0",
                paramLabel = "SLUG",
                description = "Its name in the address. It replaces what has that name.")
        String slug;

        @Parameters(index = "1", paramLabel = "FILE", description = "The text.")
        Path file;

        @Option(names = "--title", paramLabel = "TITLE", required = true, description = "Its title.")
        String title = "";

        @Override
        void run() throws IOException, InterruptedException {
            Map<String, String> upload = Map.of("slug", slug, "title", title, "bodyMd", LocalFiles.readText(file));
            Publication publication = api().post("/api/artifacts/publish", upload, Publication.class);
            output().result(publication, publication.url());
        }
    }

    @Command(name = "list", description = "List all that can be read with no account.")
    static final class ListAll extends Subcommand {
        @Override
        void run() throws IOException, InterruptedException {
            LinkList list = api().get(LINKS, LinkList.class);
            List<List<String>> rows = Stream.concat(
                            list.links().stream()
                                    .map(link -> List.of(link.subjectKind().code(), link.fullUrl())),
                            list.artifacts().stream()
                                    .map(artifact -> List.of("artifact", "/artifact/" + artifact.slug())))
                    .toList();
            output().result(
                            list,
                            rows.isEmpty() ? List.of("Nothing can be read without an account.") : Output.table(rows));
        }
    }

    @Command(name = "withdraw", description = "End a link at once.")
    static final class Withdraw extends Subcommand {
        @Parameters(paramLabel = "LINK", description = "The link, whole or from its first slash.")
        String address;

        @Override
        void run() throws IOException, InterruptedException {
            LinkList list = api().get(LINKS, LinkList.class);
            String route = Stream.concat(
                            list.links().stream()
                                    .filter(link -> address.endsWith(link.url()))
                                    .map(link -> LINKS + "/" + link.id()),
                            list.artifacts().stream()
                                    .filter(artifact -> address.endsWith("/artifact/" + artifact.slug()))
                                    .map(artifact -> "/api/artifacts/published/" + artifact.slug()))
                    .findFirst()
                    .orElseThrow(() -> Refusal.notFound("That link is not open. See which are with: sagan share list"));
            output().result(api().call("DELETE", route, null, Ok.class), "Withdrawn.");
        }
    }
}
