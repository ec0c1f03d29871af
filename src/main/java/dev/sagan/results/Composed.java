package dev.sagan.results;

import static java.util.stream.Collectors.joining;

import dev.sagan.platform.Refusal;
import dev.sagan.writeups.Confidence;
import dev.sagan.writeups.Filled;
import dev.sagan.writeups.Remark;
import dev.sagan.writeups.Rule;
import dev.sagan.writeups.Wording;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A source that has been filled in and checked, and is not stored yet. */
public record Composed(Filled filled, @Nullable Confidence confidence, List<Figure> figures, List<Remark> remarks) {
    /** Why it cannot be stored. Other errors only block its acceptance. */
    public List<Remark> faults() {
        return filled.faults();
    }

    /** Refuses if it has faults. */
    public ResultText text() {
        if (!faults().isEmpty()) {
            boolean placeholders = faults().stream().anyMatch(fault -> fault.rule() == Rule.PLACEHOLDER);
            throw Refusal.invalid(
                    placeholders ? "invalid_placeholder" : "invalid_input",
                    faults().stream().map(Remark::describe).collect(joining("\n")));
        }
        return preview().orElseThrow();
    }

    /** With each faulty placeholder as it was written. Empty if a part is blank or too long. */
    public Optional<ResultText> preview() {
        Wording text = filled.text();
        return faults().stream().anyMatch(fault -> fault.rule() == Rule.LENGTH)
                ? Optional.empty()
                : Optional.of(new ResultText(
                        text.title(),
                        text.claim(),
                        text.bodyMd(),
                        confidence,
                        filled.source(),
                        filled.bindings(),
                        figures));
    }
}
