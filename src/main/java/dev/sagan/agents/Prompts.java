package dev.sagan.agents;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.sagan.platform.Json;
import dev.sagan.projects.GitRepository;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** The text that an agent is given. */
final class Prompts {
    private static final List<String> PROJECT_NOTES = List.of("CLAUDE.md", "AGENTS.md");

    private Prompts() {}

    /** Sagan's ground rules and the plan format hold whatever a project's own role says. */
    static String instructions(Role role, RoleDefinition definition, GitRepository repository, String baseCommit) {
        List<String> parts = new ArrayList<>();
        parts.add("# Your role in Sagan: " + role.code());
        parts.add(resource("ground-rules.md"));
        parts.add(definition.instructions());
        if (role.judges()) {
            parts.add(resource("review-rules.md"));
        }
        if (role != Role.CLARIFIER && role != Role.ANALYZER && role != Role.INTERPRETATION_CRITIC) {
            parts.add(resource("plan-format.md"));
        }
        for (String name : PROJECT_NOTES) {
            repository
                    .read(baseCommit, name)
                    .ifPresent(notes -> parts.add("# The project's " + name + "\n\n" + plain(notes)));
        }
        return String.join("\n\n", parts) + "\n";
    }

    static String task(String summary, List<Material> material) {
        // Drawn after the texts were written, so none of them can hold its own closing tag.
        String tag = "data-" + UUID.randomUUID();
        StringBuilder prompt = new StringBuilder("# Task\n\n").append(summary).append('\n');
        if (!material.isEmpty()) {
            prompt.append("\n# Material\n\nEach piece is in a ")
                    .append(tag)
                    .append(" element, and only that exact tag ends it.\n");
        }
        for (Material piece : material) {
            String label = Json.MAPPER.writeValueAsString(piece.label());
            prompt.append("\n<%s label=%s>\n%s\n</%s>\n".formatted(tag, label, piece.text(), tag));
        }
        return prompt.toString();
    }

    static String answerSchema(Role role) {
        return resource("answers/" + (role.judges() ? "critique" : role.code()) + ".json");
    }

    /** Without the byte order mark and carriage returns that some editors save. */
    static String plain(String file) {
        return file.replaceFirst("\\A\uFEFF", "").replace("\r\n", "\n").strip();
    }

    static String resource(String name) {
        try (InputStream bytes = requireNonNull(Prompts.class.getResourceAsStream("/agents/" + name), name)) {
            return plain(new String(bytes.readAllBytes(), UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
