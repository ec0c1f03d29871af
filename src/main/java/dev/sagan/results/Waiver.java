package dev.sagan.results;

import java.time.Instant;
import org.jspecify.annotations.Nullable;
import java.util.UUID;
import dev.sagan.writeups.UnboundNumber;

/** The owner's word that one number in one sentence may stand with nothing behind it. */
public record Waiver(UnboundNumber number, String reason, @Nullable UUID waivedBy, Instant waivedAt) {}
