package dev.sagan.web.page;

/** What surrounds a guest's page. It holds nothing about the owner's work. The owner sees these pages as a preview. */
public record GuestFrame(String csrfToken, String name, boolean owner) {}
