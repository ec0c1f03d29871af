package dev.sagan.agents;

import static java.util.stream.Collectors.joining;

import dev.sagan.agents.program.ToolServer;
import dev.sagan.platform.PrivateFiles;
import dev.sagan.platform.gateway.ToolAccess;
import dev.sagan.platform.process.Bridge;
import dev.sagan.projects.GitRepository;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A role as one run gets it: its file, and all that the file names, read from the project's base branch. */
record Outfit(
        Persona persona,
        RoleDefinition role,
        GitRepository repository,
        String baseCommit,
        List<Skill> skills,
        List<ToolServer> servers) {
    static final String IN_FOLDER = "cd \"$1\" && shift && exec \"$@\"";

    static Outfit load(Persona persona, GitRepository repository, String baseCommit) {
        RoleDefinition role = RoleDefinition.load(persona, repository, baseCommit);
        return new Outfit(
                persona,
                role,
                repository,
                baseCommit,
                role.skills().stream()
                        .map(name -> Skill.named(name, persona, repository, baseCommit))
                        .toList(),
                ProjectServers.named(role.mcpServers(), repository, baseCommit));
    }

    /**
     * Copies the base branch, if skills or servers need its files: the clone's may be an agent's work.
     *
     * @return what the sandbox must show, read-only
     */
    List<Path> layOut(RunFolder folder) throws IOException {
        if (skills.isEmpty() && servers.stream().noneMatch(ToolServer.Stdio.class::isInstance)) {
            return List.of();
        }
        PrivateFiles.deleteTree(copy(folder));
        repository.copyTo(copy(folder), baseCommit, "base");
        return List.of(copy(folder));
    }

    String instructions(RunFolder folder) {
        return Prompts.instructions(persona.role(), role, repository, baseCommit)
                + skills.stream()
                        .map(skill -> "\n# The project's skill %s\n\nIts files are in %s.\n\n%s\n"
                                .formatted(skill.name(), copy(folder).resolve(skill.folder()), skill.text()))
                        .collect(joining());
    }

    /** Sagan's own, and the project's. */
    List<ToolServer> servers(RunFolder folder, String runToken) {
        ToolServer own = new ToolServer.Http(
                ProjectServers.SAGAN, Bridge.URL + ToolAccess.PATH, Map.of("Authorization", "Bearer " + runToken));
        return Stream.concat(Stream.of(own), servers.stream().map(server -> startedInCopy(server, folder)))
                .toList();
    }

    private static ToolServer startedInCopy(ToolServer server, RunFolder folder) {
        if (!(server instanceof ToolServer.Stdio stdio)) {
            return server;
        }
        Stream<String> starter =
                Stream.of("/bin/sh", "-c", IN_FOLDER, "sh", copy(folder).toString());
        Map<String, String> environment = new HashMap<>(stdio.environment());
        environment.put("SAGAN_CLONE", folder.cloneFolder().toString());
        return new ToolServer.Stdio(
                stdio.name(), Stream.concat(starter, stdio.command().stream()).toList(), environment);
    }

    private static Path copy(RunFolder folder) {
        return folder.root().resolve("base");
    }
}
