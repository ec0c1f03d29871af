package dev.sagan.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.springframework.core.io.ClassPathResource;
import org.springframework.util.AntPathMatcher;

/** The rules of access-rules.txt, whose head explains them. */
record AccessRules(List<Line> lines) {
    enum Rule {
        OWNER,
        METRICS,
        AGENT,
        MEMBER,
        PERSON,
        SECRET,
        OPEN
    }

    /** The method is an HTTP method, * for a route that takes any, TOOL or RUN-TOOL. */
    record Door(String method, String name) {
        @Override
        public String toString() {
            return method + " " + name;
        }
    }

    record Line(Rule rule, Door door) {
        /** Only a closed rule can cover a whole area, so that nothing is opened unawares. */
        boolean covers(Door other) {
            return (rule == Rule.OWNER || rule == Rule.METRICS)
                    && door.method().equals("AREA")
                    && new AntPathMatcher().match(door.name() + "/**", other.name());
        }
    }

    static AccessRules read() throws IOException {
        return new AccessRules(new ClassPathResource("access-rules.txt")
                .getContentAsString(UTF_8)
                .lines()
                .filter(line -> !line.isBlank() && !line.startsWith("#"))
                .map(line -> line.split(" +"))
                .flatMap(words -> Arrays.stream(words)
                        .skip(2)
                        .map(name ->
                                new Line(Rule.valueOf(words[0].toUpperCase(Locale.ROOT)), new Door(words[1], name))))
                .toList());
    }

    Optional<Line> of(Door door) {
        return lines.stream()
                .filter(line -> line.door().equals(door))
                .findFirst()
                .or(() -> lines.stream().filter(line -> line.covers(door)).findFirst());
    }
}
