package dev.sagan.agents;

import dev.sagan.platform.Coded;
import dev.sagan.platform.Refusal;
import java.util.Optional;
import java.util.stream.Stream;

/** A coding program that Sagan can run. */
public enum Provider implements Coded {
    CLAUDE_CODE("Claude Code", "claude"),
    CODEX("Codex", "codex");

    private final String label;
    private final String command;

    Provider(String label, String command) {
        this.label = label;
        this.command = command;
    }

    /** The program's name, as people write it. */
    public String label() {
        return label;
    }

    /** Its name in a shell, in Sagan's commands and in a role's file. */
    public String command() {
        return command;
    }

    /** By its command or its code. */
    public static Provider named(String name) {
        return find(name)
                .orElseThrow(() ->
                        Refusal.invalid("\"" + name + "\" is not a program that Sagan runs. Name claude or codex."));
    }

    static Optional<Provider> find(String name) {
        return Stream.of(values())
                .filter(provider -> name.equalsIgnoreCase(provider.command) || name.equalsIgnoreCase(provider.code()))
                .findFirst();
    }
}
