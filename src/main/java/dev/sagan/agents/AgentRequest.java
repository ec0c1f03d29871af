package dev.sagan.agents;

import dev.sagan.timeline.Entity;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One task for one role.
 *
 * @param key asking again with the same key gives the same run
 * @param scope the record that the run works for
 * @param summary the task in Sagan's own words; users' text belongs in the material
 * @param workspace null for a {@link #closedBook} run
 * @param provider the program to run; null leaves the choice to the role and the owner's default
 * @param aside whether it is a question or a task's work, which neither moves an experiment nor ends when one moves
 */
public record AgentRequest(
        String key,
        Persona persona,
        Entity scope,
        String summary,
        List<Material> material,
        @Nullable Workspace workspace,
        @Nullable Provider provider,
        boolean aside) {

    /** A run that has its material and nothing else: no repository, no tools, and none of a project's instructions. */
    public static AgentRequest closedBook(
            String key, Role role, Entity scope, String summary, List<Material> material, @Nullable Provider provider) {
        return new AgentRequest(key, Persona.of(role), scope, summary, material, null, provider, true);
    }

    /** For a stage of an experiment. */
    public AgentRequest(
            String key,
            Persona persona,
            Entity scope,
            String summary,
            List<Material> material,
            Workspace workspace,
            @Nullable Provider provider) {
        this(key, persona, scope, summary, material, workspace, provider, false);
    }

    AgentRunKind kind() {
        AgentRunKind usual = persona.role().kind();
        return aside && usual == AgentRunKind.EXPERIMENT ? AgentRunKind.PLAN : usual;
    }
}
