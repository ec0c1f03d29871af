package dev.sagan.web.journal;

public record EntryPage(EntryRow row, String kind, String text) {}
