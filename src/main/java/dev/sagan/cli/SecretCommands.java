package dev.sagan.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sagan.api.Ok;
import dev.sagan.api.ProjectJson.ProjectList;
import dev.sagan.api.ProjectJson.ProjectView;
import dev.sagan.api.SecretJson.OneSecret;
import dev.sagan.api.SecretJson.SecretList;
import dev.sagan.api.SecretJson.SecretValue;
import java.io.Console;
import java.io.IOException;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "secret",
        description = "Keep secrets for jobs, and say which projects may use them.",
        subcommands = {
            SecretCommands.SetValue.class,
            SecretCommands.ListAll.class,
            SecretCommands.Allow.class,
            SecretCommands.Disallow.class,
            SecretCommands.Remove.class
        })
final class SecretCommands {
    private static final String SECRETS = "/api/secrets";

    private static String route(String name) {
        return SECRETS + "/" + URLEncoder.encode(name, UTF_8);
    }

    private static String route(String name, ProjectView project) {
        return route(name) + "/projects/" + project.id();
    }

    @Command(
            name = "set",
            description = "Set or replace a secret. Its value is asked for, or read from standard input.")
    static final class SetValue extends Subcommand {
        @Parameters(paramLabel = "NAME", description = "The variable that a job finds it in, such as HF_TOKEN.")
        String name;

        @Option(names = "--project", paramLabel = "SLUG", description = "Allow it in this project. May be repeated.")
        List<String> slugs = new ArrayList<>();

        @Override
        void run() throws IOException, InterruptedException {
            List<ProjectView> projects = new ArrayList<>();
            for (String slug : slugs) {
                projects.add(ProjectCommands.find(api(), slug));
            }
            OneSecret set = api().call("PUT", route(name), new SecretValue(value()), OneSecret.class);
            for (ProjectView project : projects) {
                set = api().call("PUT", route(name, project), null, OneSecret.class);
            }
            String next = set.secret().projectIds().isEmpty()
                    ? " No project may use it until: sagan secret allow " + name + " PROJECT"
                    : "";
            output().result(set, "Set " + name + "." + next);
        }

        private String value() {
            Console console = shell().isTerminal() ? System.console() : null;
            if (console == null) {
                return shell().in().lines().collect(Collectors.joining("\n"));
            }
            char[] typed = console.readPassword("Value (not shown): ");
            return typed == null ? "" : new String(typed);
        }
    }

    @Command(name = "list", description = "List the secrets' names, and the projects that allow each.")
    static final class ListAll extends Subcommand {
        @Override
        void run() throws IOException, InterruptedException {
            SecretList list = api().get(SECRETS, SecretList.class);
            List<ProjectView> projects =
                    api().get("/api/projects", ProjectList.class).projects();
            List<List<String>> rows = list.secrets().stream()
                    .map(secret -> List.of(
                            secret.name(),
                            secret.projectIds().isEmpty()
                                    ? "no project"
                                    : projects.stream()
                                            .filter(project ->
                                                    secret.projectIds().contains(project.id()))
                                            .map(ProjectView::slug)
                                            .collect(Collectors.joining(", "))))
                    .toList();
            output().result(
                            list,
                            rows.isEmpty()
                                    ? List.of("No secrets. Set one with: sagan secret set NAME")
                                    : Output.table(rows));
        }
    }

    abstract static class InProject extends Subcommand {
        @Parameters(index = "0", paramLabel = "NAME", description = "The secret.")
        String name;

        @Parameters(index = "1", paramLabel = "PROJECT", description = "The project's slug.")
        String slug;

        OneSecret send(String method) throws IOException, InterruptedException {
            return api().call(method, route(name, ProjectCommands.find(api(), slug)), null, OneSecret.class);
        }
    }

    @Command(name = "allow", description = "Let a project's plans name a secret.")
    static final class Allow extends InProject {
        @Override
        void run() throws IOException, InterruptedException {
            output().result(send("PUT"), "Plans of " + slug + " may name " + name + ".");
        }
    }

    @Command(name = "disallow", description = "Keep a secret from a project's jobs that have not started.")
    static final class Disallow extends InProject {
        @Override
        void run() throws IOException, InterruptedException {
            output().result(send("DELETE"), "No new job of " + slug + " gets " + name + ".");
        }
    }

    @Command(name = "remove", description = "Remove a secret.")
    static final class Remove extends Subcommand {
        @Parameters(paramLabel = "NAME", description = "The secret.")
        String name;

        @Override
        void run() throws IOException, InterruptedException {
            output().result(api().call("DELETE", route(name), null, Ok.class), "Removed " + name + ".");
        }
    }
}
