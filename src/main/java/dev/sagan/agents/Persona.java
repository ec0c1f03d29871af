package dev.sagan.agents;

import org.jspecify.annotations.Nullable;

/**
 * Who a run is asked to be.
 *
 * @param role what it may do, and the shape of its answer
 * @param name one of the project's own roles, which extends that one
 */
public record Persona(Role role, @Nullable String name) {
    public static Persona of(Role role) {
        return new Persona(role, null);
    }

    /** Its own name, or else the built-in role's. */
    public String code() {
        return name == null ? role.code() : name;
    }

    /** "code reviewer". */
    public String words() {
        return code().replace('_', ' ');
    }

    /** Where a project defines or changes it. */
    public String file() {
        return RoleFile.pathOf(code());
    }
}
