package dev.sagan.results;

import dev.sagan.writeups.UnboundNumber;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The owner's word that one number in one sentence may stand with nothing behind it. */
public record Waiver(
        UnboundNumber number, String reason, @Nullable UUID waivedBy, Instant waivedAt) {}
