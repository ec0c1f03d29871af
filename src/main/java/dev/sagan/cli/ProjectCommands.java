package dev.sagan.cli;

import static java.util.Objects.requireNonNullElse;

import dev.sagan.api.ProjectJson.NewProject;
import dev.sagan.api.ProjectJson.OneProject;
import dev.sagan.api.ProjectJson.ProjectChange;
import dev.sagan.api.ProjectJson.ProjectList;
import dev.sagan.api.ProjectJson.ProjectView;
import dev.sagan.api.ProjectJson.SettingsChange;
import dev.sagan.platform.Refusal;
import dev.sagan.projects.ProjectSettings;
import dev.sagan.projects.ReviewDepth;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "project",
        description = "List, add and change projects.",
        subcommands = {
            ProjectCommands.ListAll.class,
            ProjectCommands.Add.class,
            ProjectCommands.Change.class,
            PolicyCommand.class,
            RolesCommand.class
        })
final class ProjectCommands {
    static final String PROJECTS = "/api/projects";

    static ProjectView find(ApiClient api, String slug) throws IOException, InterruptedException {
        return api.get(PROJECTS, ProjectList.class).projects().stream()
                .filter(project -> project.slug().equals(slug))
                .findFirst()
                .orElseThrow(() -> Refusal.notFound("There is no project \"" + slug + "\". See: sagan project list"));
    }

    static Optional<ProjectView> only(ApiClient api) throws IOException, InterruptedException {
        List<ProjectView> all = api.get(PROJECTS, ProjectList.class).projects();
        return all.size() == 1 ? Optional.of(all.getFirst()) : Optional.empty();
    }

    private static List<String> describe(ProjectView project) {
        ProjectSettings settings = project.settings();
        return Output.table(List.of(
                List.of("Project", project.slug() + " (" + project.title() + ")"),
                List.of("Repository", requireNonNullElse(settings.repository(), "none")),
                List.of("Base branch", requireNonNullElse(settings.baseBranch(), "whichever is checked out")),
                List.of("Setup", requireNonNullElse(settings.setupCommand(), "none")),
                List.of("Check", requireNonNullElse(settings.checkCommand(), "none")),
                List.of("Read-only", listed(settings.readOnlyFolders())),
                List.of("Hosts", listed(settings.allowedHosts())),
                List.of("Review", settings.reviewDepth().code()),
                List.of("Push to", requireNonNullElse(settings.remote(), "nowhere"))));
    }

    private static String listed(List<String> items) {
        return items.isEmpty() ? "none" : String.join(", ", items);
    }

    static final class SettingsOptions {
        @Option(names = "--repo", paramLabel = "DIR", description = "The git repository.")
        @Nullable
        Path repository;

        @Option(
                names = "--base-branch",
                paramLabel = "BRANCH",
                description = "What agents start from. Default: whichever is checked out.")
        @Nullable
        String baseBranch;

        @Option(
                names = "--setup",
                paramLabel = "COMMAND",
                description = "Run before checks, agents and jobs, such as \"uv sync\".")
        @Nullable
        String setup;

        @Option(
                names = "--check",
                paramLabel = "COMMAND",
                description = "The lint and tests that an agent's commit must pass.")
        @Nullable
        String check;

        @Option(
                names = "--read-only",
                paramLabel = "DIR",
                description = "A folder that sandboxes may read. Repeat it for several.")
        @Nullable
        List<String> readOnly;

        @Option(
                names = "--allow-host",
                paramLabel = "HOST",
                description = "A host that sandboxes may reach. Repeat it for several.")
        @Nullable
        List<String> hosts;

        @Option(
                names = "--depth",
                paramLabel = "DEPTH",
                converter = DepthConverter.class,
                description = "How much agents review: quick, standard or thorough.")
        @Nullable
        ReviewDepth depth;

        @Option(
                names = "--remote",
                paramLabel = "NAME",
                description = "The git remote to which reviewed branches are pushed.")
        @Nullable
        String remote;

        @Nullable
        SettingsChange change(Shell shell) {
            if (Stream.of(repository, baseBranch, setup, check, readOnly, hosts, depth, remote)
                    .allMatch(Objects::isNull)) {
                return null;
            }
            List<String> folders = readOnly == null
                    ? null
                    : readOnly.stream()
                            .filter(folder -> !folder.isEmpty())
                            .map(folder -> shell.workingFolder().resolve(folder).toString())
                            .toList();
            return new SettingsChange(
                    repository == null ? null : repository.toString(),
                    baseBranch,
                    setup,
                    check,
                    folders,
                    hosts,
                    depth,
                    remote);
        }
    }

    @Command(name = "list", description = "List the projects.")
    static final class ListAll extends Subcommand {
        @Override
        void run() throws IOException, InterruptedException {
            ProjectList list = api().get(PROJECTS, ProjectList.class);
            List<List<String>> rows = list.projects().stream()
                    .map(project -> List.of(
                            project.slug(),
                            project.title(),
                            requireNonNullElse(project.settings().repository(), "")))
                    .toList();
            output().result(
                            list,
                            rows.isEmpty()
                                    ? List.of("No projects. Add one with: sagan project add TITLE --repo DIR")
                                    : Output.table(rows));
        }
    }

    @Command(name = "add", description = "Add a project.")
    static final class Add extends Subcommand {
        @Parameters(paramLabel = "TITLE")
        String title;

        @Option(
                names = "--slug",
                paramLabel = "SLUG",
                description = "Its name in commands. Default: made from the title.")
        @Nullable
        String slug;

        @Option(names = "--summary", paramLabel = "TEXT", description = "The question, and why it matters.")
        @Nullable
        String summary;

        @Option(names = "--literature-review", description = "Also draft one, as a narrative.")
        boolean review;

        @Mixin
        SettingsOptions settings;

        @Override
        void run() throws IOException, InterruptedException {
            OneProject added = api().post(
                            PROJECTS,
                            new NewProject(title, slug, summary, settings.change(shell()), review),
                            OneProject.class);
            output().result(added, describe(added.project()));
        }
    }

    @Command(name = "set", description = "Change a project, and show it. An empty value clears any setting but --repo.")
    static final class Change extends Subcommand {
        @Parameters(paramLabel = "SLUG")
        String slug;

        @Option(names = "--title", paramLabel = "TITLE")
        @Nullable
        String title;

        @Option(names = "--summary", paramLabel = "TEXT", description = "The question, and why it matters.")
        @Nullable
        String summary;

        @Mixin
        SettingsOptions settings;

        @Override
        void run() throws IOException, InterruptedException {
            ProjectChange change = new ProjectChange(title, summary, null, null, settings.change(shell()));
            OneProject changed =
                    api().call("PATCH", PROJECTS + "/" + find(api(), slug).id(), change, OneProject.class);
            output().result(changed, describe(changed.project()));
        }
    }
}
