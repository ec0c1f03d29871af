package dev.sagan.web.journal;

import dev.sagan.inbox.Label;
import dev.sagan.timeline.Trail;
import dev.sagan.web.page.Formats;

public record StepRow(Trail.Step step, Label about) {
    public String actor() {
        return switch (step.actorKind()) {
            case "user" -> "You";
            case "system" -> "Sagan";
            default -> Formats.words(step.actorKind());
        };
    }
}
