package dev.sagan.web.journal;

import dev.sagan.journal.Digest;

/** {@code facts} are the week's as they stand now. */
public record EditDigestPage(Digest digest, String text, String facts) {}
