package dev.sagan.plans;

/** A heading of the plan and the Markdown under it, less the blocks that Sagan reads. */
public record Section(String title, String body) {}
