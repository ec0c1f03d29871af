package dev.sagan.api;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.sagan.agents.Effort;
import dev.sagan.agents.Persona;
import dev.sagan.agents.ProjectRole;
import dev.sagan.agents.Provider;
import dev.sagan.agents.Role;
import dev.sagan.agents.RoleDefinition;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the route that lists a project's roles sends. */
public final class ProjectRoleJson {
    private ProjectRoleJson() {}

    public record RoleList(List<RoleView> roles) {}

    /**
     * A role as the project's base branch has it.
     *
     * @param extendsRole the built-in role under one that the project added
     * @param file null for a built-in role that the project leaves as it is
     * @param settings null if there is a problem
     */
    public record RoleView(
            String name,
            @JsonProperty("extends") @Nullable Role extendsRole,
            @Nullable String file,
            @Nullable RoleSettings settings,
            @Nullable String problem) {
        static RoleView of(ProjectRole role) {
            Persona persona = role.persona();
            return new RoleView(
                    role.name(),
                    persona == null || persona.name() == null ? null : persona.role(),
                    role.file(),
                    role.definition() == null ? null : RoleSettings.of(role.definition()),
                    role.problem());
        }
    }

    /** By the names that a role's file uses. What is null is left to the owner's settings, or to the program. */
    public record RoleSettings(
            @Nullable Provider provider,
            @Nullable String model,
            @Nullable Effort effort,
            @Nullable String baseUrl,
            List<String> tools,
            List<String> skills,
            List<String> mcpServers,
            double maxMinutes,
            long maxTokens,
            BigDecimal maxUsd) {
        static RoleSettings of(RoleDefinition role) {
            return new RoleSettings(
                    role.provider(),
                    role.model(),
                    role.effort(),
                    role.baseUrl(),
                    role.tools(),
                    role.skills(),
                    role.mcpServers(),
                    role.timeLimit().toMillis() / 60_000.0,
                    role.tokenLimit(),
                    role.usdLimit());
        }
    }
}
