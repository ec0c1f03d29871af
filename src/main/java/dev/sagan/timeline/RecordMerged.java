package dev.sagan.timeline;

/** Published in the transaction that merges a record into another of its kind. Whatever points to the duplicate should follow. */
public record RecordMerged(Entity duplicate, Entity kept, Actor actor) {}
