package dev.sagan.agents;

import dev.sagan.projects.GitRepository;
import java.util.List;

/**
 * A folder of know-how on a project's base branch. Sagan puts it into the prompt, the same for every program.
 *
 * @param folder relative to the repository's root
 */
record Skill(String name, String folder, String text) {
    private static final List<String> PLACES = List.of(".sagan/skills", ".agents/skills", ".claude/skills");

    static Skill named(String name, Persona persona, GitRepository repository, String baseCommit) {
        return PLACES.stream()
                .filter(place -> name.matches("\\w[\\w.-]*"))
                .map(place -> place + "/" + name)
                .flatMap(folder -> repository
                        .read(baseCommit, folder + "/SKILL.md")
                        .map(text -> new Skill(name, folder, Prompts.plain(text)))
                        .stream())
                .findFirst()
                .orElseThrow(() -> RoleFile.unusable(
                        persona.file(),
                        "it names a skill, but the base branch has no " + name + "/SKILL.md in "
                                + String.join(", ", PLACES)));
    }
}
