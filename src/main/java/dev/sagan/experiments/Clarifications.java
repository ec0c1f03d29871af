package dev.sagan.experiments;

import static dev.sagan.platform.schema.Tables.QUESTIONS;
import static java.util.Objects.requireNonNullElse;

import dev.sagan.platform.Json;
import dev.sagan.platform.Texts;
import dev.sagan.platform.schema.tables.records.QuestionsRecord;
import java.util.List;
import java.util.UUID;
import org.jooq.DSLContext;
import org.springframework.stereotype.Service;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The planner's questions and the owner's answers. */
@Service
public class Clarifications {
    private static final String ANSWERS = "answers";

    private final DSLContext db;
    private final Experiments experiments;

    Clarifications(DSLContext db, Experiments experiments) {
        this.db = db;
        this.experiments = experiments;
    }

    /** Adds a round. The caller holds the experiment's lock. */
    public void ask(Experiment experiment, List<String> questions) {
        List<Question> earlier = of(experiment);
        int round = earlier.isEmpty() ? 1 : earlier.getLast().round() + 1;
        int number = earlier.size();
        for (String text : questions) {
            number++;
            db.executeInsert(new QuestionsRecord()
                    .setExperimentId(experiment.id())
                    .setNumber(number)
                    .setRound(round)
                    .setText(Texts.storable(text)));
        }
    }

    /** A blank answer deletes the one that was there. */
    public void answer(UUID experimentId, int number, String answer) {
        experiments.editPlanJson(experimentId, planJson -> {
            ObjectNode answers =
                    planJson.get(ANSWERS) instanceof ObjectNode existing ? existing : planJson.putObject(ANSWERS);
            if (answer.isBlank()) {
                answers.remove(String.valueOf(number));
            } else {
                answers.put(String.valueOf(number), answer);
            }
        });
    }

    /** Of all rounds, in order. */
    public List<Question> of(Experiment experiment) {
        JsonNode answers =
                requireNonNullElse(experiment.planJson(), Json.object()).path(ANSWERS);
        return db.selectFrom(QUESTIONS)
                .where(QUESTIONS.EXPERIMENT_ID.eq(experiment.id()))
                .orderBy(QUESTIONS.NUMBER)
                .fetch(row -> new Question(
                        row.getNumber(),
                        row.getRound(),
                        row.getText(),
                        answers.path(String.valueOf(row.getNumber()))
                                .stringValueOpt()
                                .orElse(null)));
    }

    public List<Question> lastRound(Experiment experiment) {
        List<Question> all = of(experiment);
        return all.stream()
                .filter(question -> question.round() == all.getLast().round())
                .toList();
    }
}
