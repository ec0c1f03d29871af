package dev.sagan.web.search;

import java.util.List;

public record SearchPage(String query, List<Choice> commands, List<Choice> records) {}
