package dev.sagan.cli;

import dev.sagan.api.NarrativeJson.LatestLiteratureReview;
import dev.sagan.api.NarrativeJson.NarrativeChange;
import dev.sagan.api.NarrativeJson.NarrativeList;
import dev.sagan.api.NarrativeJson.NewNarrative;
import dev.sagan.api.NarrativeJson.OneNarrative;
import dev.sagan.narratives.Narrative;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(
        name = "narrative",
        description = "Write and publish a project's narratives.",
        subcommands = {
            NarrativeCommands.ListAll.class,
            NarrativeCommands.Add.class,
            NarrativeCommands.Show.class,
            NarrativeCommands.Edit.class,
            NarrativeCommands.Publish.class,
            NarrativeCommands.Improve.class,
            NarrativeCommands.Review.class
        })
final class NarrativeCommands {
    private static final String NARRATIVES = "/api/project-narratives";

    abstract static class OfAProject extends Subcommand {
        @Parameters(index = "0", paramLabel = "PROJECT", description = "Its slug.")
        String slug;

        final UUID projectId() throws IOException, InterruptedException {
            return ProjectCommands.find(api(), slug).id();
        }
    }

    abstract static class OnOne extends Subcommand {
        @Parameters(index = "0", paramLabel = "ID", description = "From: sagan narrative list PROJECT")
        UUID id;

        final void change(NarrativeChange change, String done) throws IOException, InterruptedException {
            OneNarrative reply = api().call("PATCH", NARRATIVES + "/" + id, change, OneNarrative.class);
            output().result(reply, done + ": " + reply.narrative().title());
        }
    }

    @Command(name = "list", description = "List a project's narratives.")
    static final class ListAll extends OfAProject {
        @Override
        void run() throws IOException, InterruptedException {
            NarrativeList list = api().get(NARRATIVES + "?projectId=" + projectId(), NarrativeList.class);
            List<List<String>> rows = list.narratives().stream()
                    .map(narrative -> List.of(
                            narrative.id().toString(), narrative.status().code(), narrative.title()))
                    .toList();
            output().result(
                            list,
                            rows.isEmpty()
                                    ? List.of("No narratives. Add one with: sagan narrative add PROJECT TITLE FILE")
                                    : Output.table(rows));
        }
    }

    @Command(name = "add", description = "Add a draft, and print its id.")
    static final class Add extends OfAProject {
        @Parameters(index = "1", paramLabel = "TITLE")
        String title;

        @Parameters(index = "2", paramLabel = "FILE", description = "Markdown.")
        Path file;

        @Override
        void run() throws IOException, InterruptedException {
            OneNarrative added = api().post(
                            NARRATIVES,
                            new NewNarrative(projectId(), title, LocalFiles.readText(file)),
                            OneNarrative.class);
            output().result(added, added.narrative().id().toString());
        }
    }

    @Command(name = "show", description = "Print a narrative's Markdown.")
    static final class Show extends OnOne {
        @Override
        void run() throws IOException, InterruptedException {
            OneNarrative reply = api().get(NARRATIVES + "/" + id, OneNarrative.class);
            output().result(reply, reply.narrative().bodyMd());
        }
    }

    @Command(name = "edit", description = "Replace a narrative's text.")
    static final class Edit extends OnOne {
        @Parameters(index = "1", paramLabel = "FILE", description = "Markdown.")
        Path file;

        @Override
        void run() throws IOException, InterruptedException {
            change(new NarrativeChange(null, LocalFiles.readText(file), null, null), "Saved");
        }
    }

    @Command(
            name = "publish",
            description = "Make it the project's one published narrative, which a public page shows.")
    static final class Publish extends OnOne {
        @Override
        void run() throws IOException, InterruptedException {
            change(new NarrativeChange(null, null, Narrative.Status.PUBLISHED, null), "Published");
        }
    }

    @Command(name = "improve", description = "Have an agent rewrite it from its open comments.")
    static final class Improve extends OnOne {
        @Override
        void run() throws IOException, InterruptedException {
            JsonNode started = api().post("/api/narratives/" + id + "/improve", Map.of(), JsonNode.class);
            output().result(started, "Agent run " + started.path("runId").asString() + " is rewriting it.");
        }
    }

    @Command(name = "review", description = "Have a literature review drafted, as a narrative.")
    static final class Review extends OfAProject {
        @Override
        void run() throws IOException, InterruptedException {
            LatestLiteratureReview started = api().post(
                            "/api/projects/" + projectId() + "/literature-review",
                            Map.of(),
                            LatestLiteratureReview.class);
            output().result(started, "It is being drafted. It will be in: sagan narrative list " + slug);
        }
    }
}
