package dev.sagan.web.settings;

public record AccountPage(String email, boolean hasPassword) {}
