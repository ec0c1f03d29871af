package dev.sagan.cli;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.sagan.api.ProjectJson.NewProject;
import dev.sagan.api.ProjectJson.OneProject;
import dev.sagan.api.ProjectJson.ProjectList;
import dev.sagan.api.ProjectJson.ProjectView;
import dev.sagan.api.ProjectJson.SettingsChange;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.Texts;
import dev.sagan.projects.GitRepository;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "init", description = "Make a git repository a project, and write a starter plan.md in it.")
final class InitCommand extends Subcommand {
    @Parameters(paramLabel = "DIR", arity = "0..1", description = "Default: the current folder.")
    @Nullable
    Path chosenFolder;

    @Option(names = "--title", paramLabel = "TITLE", description = "Of a new project. Default: the folder's name.")
    @Nullable
    String title;

    private record Report(ProjectView project, boolean projectAdded, String plan, boolean planWritten) {}

    @Override
    void run() throws IOException, InterruptedException {
        if (server().isNamed()) {
            throw Refusal.invalid("init works on this machine's folders, but another server is named."
                    + " Run it there, or use: sagan project add TITLE --repo DIR");
        }
        Path folder = GitRepository.at(requireNonNullElse(chosenFolder, shell().workingFolder())
                        .toRealPath())
                .folder();
        Optional<ProjectView> known = projectOn(folder);
        ProjectView project = known.isPresent() ? known.get() : add(folder);
        Path plan = folder.resolve("plan.md");
        boolean written = writeStarter(plan);
        output().result(
                        new Report(project, known.isEmpty(), plan.toString(), written),
                        List.of(
                                folder + (known.isEmpty() ? " is now" : " is already") + " the project "
                                        + project.slug(),
                                written ? "Wrote a starter plan: " + plan : "Kept the plan that was there: " + plan,
                                "Only committed code runs. To run the plan: sagan run " + typed(plan) + " --repo "
                                        + typed(folder)));
    }

    private Optional<ProjectView> projectOn(Path folder) throws IOException, InterruptedException {
        return api().get(ProjectCommands.PROJECTS, ProjectList.class).projects().stream()
                .filter(project -> folder.toString().equals(project.settings().repository()))
                .min(Comparator.comparing(ProjectView::createdAt));
    }

    private ProjectView add(Path folder) throws IOException, InterruptedException {
        var settings = new SettingsChange(folder.toString(), null, null, null, null, null, null, null);
        String name = requireNonNullElse(title, String.valueOf(folder.getFileName()));
        return api().post(ProjectCommands.PROJECTS, new NewProject(name, null, null, settings, false), OneProject.class)
                .project();
    }

    private static boolean writeStarter(Path plan) throws IOException {
        try (InputStream starter = requireNonNull(InitCommand.class.getResourceAsStream("/cli/starter-plan.md"))) {
            Files.copy(starter, plan);
            return true;
        } catch (FileAlreadyExistsException e) {
            return false;
        }
    }

    private String typed(Path path) throws IOException {
        String relative = shell().workingFolder().toRealPath().relativize(path).toString();
        if (relative.isEmpty()) {
            return ".";
        }
        return relative.matches("\\w[\\w./-]*") ? relative : Texts.shellWord(path.toString());
    }
}
