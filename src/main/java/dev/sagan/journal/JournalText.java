package dev.sagan.journal;

import dev.sagan.platform.Refusal;
import dev.sagan.platform.Texts;
import dev.sagan.writeups.QuotedNumbers;
import java.util.List;
import java.util.Optional;

/** What every text in the journal must meet. */
final class JournalText {
    private JournalText() {}

    static String checked(String what, String text, int longest) {
        String clean = Texts.storable(text).replace("\r\n", "\n").strip();
        if (clean.isEmpty() || clean.length() > longest) {
            throw Refusal.invalid(
                    what + " needs 1 to " + longest + " characters, and this has " + clean.length() + ".");
        }
        return clean;
    }

    /** Why an agent's text cannot be used, if it cannot. */
    static Optional<String> flawOfAgents(String text, String source, int longest) {
        if (text.length() > longest) {
            return Optional.of("The agent's text was refused: it was over " + longest + " characters.");
        }
        List<String> invented = QuotedNumbers.absentFrom(source, text);
        return invented.isEmpty()
                ? Optional.empty()
                : Optional.of("The agent's text was refused: it had numbers that it was not given ("
                        + Texts.cut(String.join(", ", invented), 200) + ").");
    }
}
