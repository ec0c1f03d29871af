package dev.sagan.web.task;

import dev.sagan.todos.Todo;
import dev.sagan.web.page.Paged;
import java.time.LocalDate;

public record TasksPage(Paged<Todo> tasks, LocalDate today) {
    public boolean isOverdue(Todo todo) {
        LocalDate due = todo.details().due();
        return due != null && due.isBefore(today) && !todo.status().isClosed();
    }
}
