package dev.sagan.plans;

import java.util.List;

/** The outcome of reading a plan's predictions alone. There are no predictions when there are errors. */
public record PredictionsCheck(List<Problem> errors, List<Prediction> predictions) {

    public PredictionsCheck {
        errors = List.copyOf(errors);
        predictions = List.copyOf(predictions);
    }

    public boolean ok() {
        return errors.isEmpty();
    }
}
