package dev.sagan.todos;

import dev.sagan.agents.AgentRun;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A plan, apply or qa run.
 *
 * @param request in the words of whoever asked
 * @param todoId the task that it works for; null for a question
 * @param plan what a plan run wrote, unless it asked questions
 * @param report the answer, the account of the change, or the planner's questions
 */
public record RequestedRun(
        AgentRun run,
        String request,
        @Nullable UUID todoId,
        @Nullable String plan,
        @Nullable String report) {}
