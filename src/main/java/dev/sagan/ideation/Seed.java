package dev.sagan.ideation;

import dev.sagan.platform.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A record, as a session starts from it.
 *
 * @param text what an agent is given of it
 * @param beliefId the belief that an experiment from it would most likely test
 * @param starters ideas that follow from it by rule
 */
public record Seed(
        String title,
        String href,
        String text,
        @Nullable UUID projectId,
        @Nullable UUID beliefId,
        List<Prompt> deck,
        List<IdeaCard.Text> starters) {

    /** Gathers a deck, in which the questions that are particular to the record are asked first. */
    static final class Draft {
        private static final int LONGEST_QUOTE = 200;

        private final List<Prompt> deck = new ArrayList<>();
        private final List<IdeaCard.Text> starters = new ArrayList<>();

        static String quote(String text) {
            return "“" + Texts.cut(text.strip().replaceAll("\\s+", " "), LONGEST_QUOTE) + "”";
        }

        Draft ask(String angle, String question) {
            deck.add(new Prompt(angle, question));
            return this;
        }

        Draft offer(String title, String body) {
            starters.add(new IdeaCard.Text(
                    Texts.cut(title, IdeaCard.LONGEST_TITLE), Texts.cut(body, IdeaCard.LONGEST_BODY)));
            return this;
        }

        Seed about(String title, String href, String text, @Nullable UUID projectId, @Nullable UUID beliefId) {
            return new Seed(title, href, text, projectId, beliefId, List.copyOf(deck), List.copyOf(starters));
        }
    }
}
