package dev.sagan.results;

import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A clean result that is ready to be stored. It has its id already, as its body links to its own figure. */
public record Draft(
        UUID id,
        CleanResult.Source source,
        ResultText text,
        @Nullable String figureSvg,
        List<UUID> artifactIds) {}
