package dev.sagan.access;

import java.util.UUID;

/** A Spring event, published inside the transaction that removes a guest, so that whatever else is theirs can end with it. */
public record GuestRemoved(UUID userId) {}
