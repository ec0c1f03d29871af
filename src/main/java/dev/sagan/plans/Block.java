package dev.sagan.plans;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * A fenced block that Sagan reads.
 *
 * @param line the line of the opening fence, so the content starts on the next
 * @param content empty if the fence is broken, which has been reported
 */
record Block(Kind kind, int line, Optional<String> content) {

    enum Kind {
        COMPUTE("compute"),
        RUNPOD_SPEC("runpod-spec"),
        PREDICTIONS("predictions"),
        BUDGET("budget");

        private final String tag;

        Kind(String tag) {
            this.tag = tag;
        }

        String tag() {
            return tag;
        }

        boolean holdsJobs() {
            return this == COMPUTE || this == RUNPOD_SPEC;
        }

        static Optional<Kind> tagged(String tag) {
            return Arrays.stream(values())
                    .filter(kind -> kind.tag.equalsIgnoreCase(tag))
                    .findFirst();
        }

        static List<String> tags() {
            return Arrays.stream(values()).map(Kind::tag).toList();
        }
    }
}
