package dev.sagan.web.task;

import dev.sagan.todos.Todo;
import dev.sagan.web.page.Paged;

public record TasksPage(Paged<Todo> tasks) {}
