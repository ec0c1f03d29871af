package dev.sagan.web.task;

import dev.sagan.todos.Todo;

public record EditTaskPage(Todo todo, NewTaskPage.Form form) {}
