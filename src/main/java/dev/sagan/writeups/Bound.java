package dev.sagan.writeups;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.sagan.platform.Coded;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What stands behind a placeholder. Stored as JSON. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
@JsonSubTypes({
    @JsonSubTypes.Type(value = Bound.Measure.class, name = "measure"),
    @JsonSubTypes.Type(value = Bound.Words.class, name = "words"),
    @JsonSubTypes.Type(value = Bound.Sample.class, name = "sample"),
    @JsonSubTypes.Type(value = Bound.Figure.class, name = "figure")
})
public sealed interface Bound {
    /** The stored files behind a number or a sample. */
    default Stream<Origin.File> files() {
        return switch (this) {
            case Measure measure -> measure.origin().files().stream();
            case Sample sample -> sample.origin().files().stream();
            default -> Stream.empty();
        };
    }

    /**
     * Something read or computed from stored outputs.
     *
     * @param exact before rounding; null unless it is a single number
     */
    record Measure(
            Basis basis,
            String meaning,
            @Nullable String arm,
            @Nullable Double exact,
            Origin origin) implements Bound {}

    /** Words of the sealed plan, or of Sagan's record of the run. */
    record Words() implements Bound {}

    /**
     * A row of a stored file.
     *
     * @param random whether Sagan drew it; otherwise the writer picked it
     * @param row its place among the file's rows, from 1
     */
    record Sample(boolean random, long row, List<Field> fields, Origin origin) implements Bound {
        public record Field(String name, String text) {}
    }

    /**
     * The figure at this place among its version's figures.
     *
     * @param labels the writer's own words in it, which are checked as its caption is
     */
    record Figure(int index, String url, List<String> labels) implements Bound {}

    enum Basis implements Coded {
        SEALED("A sealed prediction"),
        EXPLORATORY("Exploratory: chosen after the data were seen"),
        FILE("Read from a stored file, as the experiment's own code wrote it");

        private final String description;

        Basis(String description) {
            this.description = description;
        }

        public String description() {
            return description;
        }
    }
}
