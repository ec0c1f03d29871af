package dev.sagan.writeups;

import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * What a check found.
 *
 * @param line of that part's source, from 1
 * @param number null unless it is about an unbound number
 */
public record Remark(
        Rule rule,
        Part part,
        int line,
        String message,
        @Nullable UnboundNumber number) {
    static Remark of(Rule rule, Part part, int line, String message) {
        return new Remark(rule, part, line, message, null);
    }

    /** "Line 4", "Title" or "Claim". */
    public String place() {
        return part == Part.BODY ? "Line " + line : StringUtils.capitalize(part.code());
    }

    public String describe() {
        return place() + ": " + message;
    }
}
