package dev.sagan.search;

import static dev.sagan.testing.TestServer.service;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sagan.experiments.Details;
import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.Status;
import dev.sagan.todos.Todo;
import dev.sagan.todos.TodoDetails;
import dev.sagan.todos.TodoStatus;
import dev.sagan.todos.Todos;
import dev.sagan.workflow.Lab;
import dev.sagan.workflow.Records;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class SearchTest {
    private final String word = "w" + UUID.randomUUID();

    @Test
    void everyWordMustBeThereAndWildcardsAreText() {
        file(word + " keeps 50% of the Data");
        file(word + " keeps 50 of the rows");

        assertThat(titles("DATA\u00a0 " + word)).containsExactly(word + " keeps 50% of the Data");
        assertThat(titles(word + " 50%")).hasSize(1);
        assertThat(titles(word + " _")).isEmpty();
        assertThat(titles(" ")).isEmpty();
    }

    @Test
    void aNumberFindsItsRecordFirst() {
        Experiment experiment = file(word);
        file("Repeats #" + experiment.number());
        Todo task =
                service(Todos.class).create(TodoDetails.of("Tidy " + word, null, null), TodoStatus.INBOX, Lab.OWNER);

        assertThat(titles("#" + experiment.number())).startsWith(word);
        assertThat(titles("" + experiment.number())).startsWith(word);
        assertThat(service(Search.class).find("t" + task.number(), entity -> true, 1))
                .map(Hit::href)
                .containsExactly(task.href());
    }

    @Test
    void whatTheReaderMayNotSeeTakesNoPlace() {
        Experiment shared = file(word + " shared");
        file(word + " private");

        assertThat(service(Search.class).find(word, entity -> entity.id().equals(shared.id()), 1))
                .map(Hit::href)
                .containsExactly(shared.href());
    }

    private static Experiment file(String title) {
        return service(Records.class).file(Details.of(title, null, null, null), Status.PROPOSED, Lab.OWNER);
    }

    private static List<String> titles(String query) {
        return service(Search.class).find(query, entity -> true, 10).stream()
                .map(Hit::title)
                .toList();
    }
}
