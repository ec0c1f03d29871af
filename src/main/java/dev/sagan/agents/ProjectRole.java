package dev.sagan.agents;

import org.jspecify.annotations.Nullable;

/**
 * A role as a project's base branch has it.
 *
 * @param persona null if its file does not say what it extends
 * @param file null for a built-in role that the project leaves as it is
 * @param definition null if there is a problem
 * @param problem why a run in this role would fail, and the fix
 */
public record ProjectRole(
        String name,
        @Nullable Persona persona,
        @Nullable String file,
        @Nullable RoleDefinition definition,
        @Nullable String problem) {
    /** Whether the project added it, on top of this built-in role. */
    public boolean extendsRole(Role role) {
        return persona != null && persona.name() != null && persona.role() == role;
    }
}
