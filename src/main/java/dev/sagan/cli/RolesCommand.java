package dev.sagan.cli;

import static java.util.stream.Collectors.joining;

import dev.sagan.api.ProjectRoleJson.RoleList;
import dev.sagan.api.ProjectRoleJson.RoleSettings;
import dev.sagan.api.ProjectRoleJson.RoleView;
import dev.sagan.platform.Texts;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "roles", description = "List the roles on a project's base branch, and any mistakes in their files.")
final class RolesCommand extends Subcommand {
    @Parameters(paramLabel = "SLUG")
    String slug;

    @Override
    void run() throws IOException, InterruptedException {
        RoleList list =
                api().get("/api/projects/" + ProjectCommands.find(api(), slug).id() + "/roles", RoleList.class);
        Stream<List<String>> rows =
                list.roles().stream().map(role -> List.of(role.name(), origin(role), describe(role.settings())));
        Stream<String> problems = list.roles().stream()
                .map(RoleView::problem)
                .filter(Objects::nonNull)
                .distinct()
                .map(problem -> "\n" + problem);
        output().result(
                        list,
                        Stream.concat(Output.table(rows.toList()).stream(), problems)
                                .toList());
    }

    private static String origin(RoleView role) {
        if (role.extendsRole() != null) {
            return "extends " + role.extendsRole().code();
        }
        return role.file() == null ? "built in" : "the project's";
    }

    private static String describe(@Nullable RoleSettings role) {
        if (role == null) {
            return "cannot be used";
        }
        return Stream.of(
                        Texts.duration(Duration.ofMillis(Math.round(role.maxMinutes() * 60_000))),
                        "$" + role.maxUsd().stripTrailingZeros().toPlainString(),
                        role.provider() == null ? null : role.provider().command(),
                        role.model(),
                        role.effort() == null ? null : role.effort().code() + " effort",
                        role.baseUrl(),
                        role.skills().isEmpty() ? null : "skills: " + String.join(" ", role.skills()),
                        role.mcpServers().isEmpty() ? null : "servers: " + String.join(" ", role.mcpServers()))
                .filter(Objects::nonNull)
                .collect(joining(", "));
    }
}
