package dev.sagan.web.settings;

/** The local back end's limit on parallel jobs, as typed. */
public record ComputePage(String limit) {}
