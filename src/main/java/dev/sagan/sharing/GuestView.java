package dev.sagan.sharing;

import dev.sagan.timeline.Entity;
import java.time.Instant;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** All that a guest is shown of a record. The label is as "Experiment #12", and the standing is its status in words. */
public record GuestView(
        Entity entity, String label, String title, String standing, List<Part> parts, Instant updatedAt) {
    public record Part(String heading, String markdown) {
        private static final Pattern HTML_COMMENT = Pattern.compile("(?s)<!--.*?(?:-->|\\z)");

        /** A result's page shows no HTML comment, so the preview would not tell the owner that one is shared. */
        public String asShown() {
            return HTML_COMMENT.matcher(markdown).replaceAll("");
        }
    }

    /** The owner is led on from there to their own page, so it is a link for anybody. */
    public static String hrefOf(Entity entity) {
        return "/shared/" + entity.kind().code() + "/" + entity.id();
    }

    public String href() {
        return hrefOf(entity);
    }

    public String markdown() {
        return "# " + label + ": " + title + "\n\nStatus: " + standing + "\n"
                + parts.stream()
                        .map(part -> "\n## " + part.heading() + "\n\n" + part.asShown() + "\n")
                        .collect(Collectors.joining());
    }
}
