package dev.sagan.agents;

/** Text from a user or a job. It enters the prompt as delimited data. */
public record Material(String label, String text) {}
