package dev.sagan.web.task;

import static java.util.Objects.requireNonNullElse;

import dev.sagan.experiments.Details;
import dev.sagan.todos.Todo;
import dev.sagan.todos.TodoDetails;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;
import org.springframework.format.annotation.DateTimeFormat;

public record EditTaskPage(Todo todo, Form form) {
    public record Form(
            String title,
            String body,
            Details.@Nullable Priority priority,
            TodoDetails.@Nullable Intent intent,

            @DateTimeFormat(iso = DateTimeFormat.ISO.DATE) @Nullable
            LocalDate due) {
        static Form of(TodoDetails task) {
            return new Form(
                    task.text(), requireNonNullElse(task.bodyMd(), ""), task.priority(), task.intent(), task.due());
        }
    }
}
