package dev.sagan.plans;

import java.util.List;

/** What a plan asks of the server that would run it. It is given as far as it can be known even when there are errors. */
public record Requirements(List<Mention> backends, List<Mention> inputs, List<Mention> secrets) {
    static final Requirements NONE = new Requirements(List.of(), List.of(), List.of());

    /** A back end's or a secret's name, or an input's path, as written, and the line that it is on. */
    public record Mention(String text, int line) {}

    public Requirements {
        backends = List.copyOf(backends);
        inputs = List.copyOf(inputs);
        secrets = List.copyOf(secrets);
    }

    public List<Problem> unknownBackends(List<String> configured) {
        return backends.stream()
                .filter(backend -> !configured.contains(backend.text()))
                .map(backend -> new Problem(
                        backend.line(),
                        "This server has no back end \"" + backend.text() + "\". It has: "
                                + String.join(", ", configured) + "."))
                .toList();
    }
}
