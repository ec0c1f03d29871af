package dev.sagan.results;

import dev.sagan.platform.Coded;
import java.util.List;

/**
 * Something that was not the same where a reader would assume that it was.
 *
 * @param predictions those whose data it touches
 */
public record Difference(Between between, Aspect aspect, List<String> predictions, String message) {
    public enum Between implements Coded {
        PLAN_AND_RUN,
        /** The jobs that one prediction compares or pools. */
        ARMS,
        /** A run and its rerun. */
        RUNS
    }

    public enum Aspect implements Coded {
        COMMIT("commit"),
        BACKEND("back end"),
        GPU("GPU"),
        DRIVER("GPU driver"),
        IMAGE("image"),
        PACKAGES("Python packages"),
        /** Some of the jobs that were to give a prediction its data were skipped. */
        DATA("data"),
        /** The kind of interval that the plan asks for does not suit the data. */
        INTERVAL("interval");

        private final String words;

        Aspect(String words) {
            this.words = words;
        }

        public String words() {
            return words;
        }
    }
}
