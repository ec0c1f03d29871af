package dev.sagan.web.knowledge;

import dev.sagan.inbox.Label;
import dev.sagan.knowledge.BeliefStatus;
import dev.sagan.timeline.EntityKind;
import dev.sagan.web.page.Formats;
import dev.sagan.web.page.Icon;
import dev.sagan.web.page.State;
import dev.sagan.web.result.ResultTitle;
import dev.sagan.writeups.Confidence;
import java.util.Locale;

/** How the pages word the kinds of record and the statuses of a belief. */
public final class KnowledgeWords {

    private KnowledgeWords() {}

    public static String kind(EntityKind kind) {
        return switch (kind) {
            case CLEAN_RESULT -> "Result";
            case TODO -> "Task";
            case PROJECT_NARRATIVE -> "Narrative";
            case LIT_ITEM -> "Paper";
            case DAILY_LOG_ENTRY -> "Log entry";
            default -> Formats.words(kind.code());
        };
    }

    /** "Experiment #12". */
    public static String kindAndMarker(Label label) {
        return (kind(label.entity().kind()) + " " + label.marker()).strip();
    }

    /** A result's is without the confidence that it ends in. */
    public static String title(Label label) {
        return label.entity().kind() == EntityKind.CLEAN_RESULT
                ? ResultTitle.of(label.title()).claim()
                : label.title();
    }

    public static String confidence(Confidence confidence) {
        return Formats.words(confidence.name().toLowerCase(Locale.ROOT));
    }

    public static State state(BeliefStatus status) {
        String word = Formats.words(status.code());
        return switch (status) {
            case DRAFT -> State.plain(Icon.ABSENT, word);
            case ACTIVE -> State.plain(Icon.DOT, word);
            case SUPPORTED -> State.plain(Icon.OK, word);
            case WEAKENED -> State.plain(Icon.UNSURE, word);
            case FALSIFIED -> State.plain(Icon.NO, word);
            case RETRACTED, ARCHIVED -> State.plain(Icon.STOP, word);
        };
    }
}
