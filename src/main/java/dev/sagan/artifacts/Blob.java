package dev.sagan.artifacts;

/** Bytes in the {@link BlobStore}. */
public record Blob(String sha256, long bytes) {}
