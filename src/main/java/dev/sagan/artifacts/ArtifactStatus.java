package dev.sagan.artifacts;

import dev.sagan.platform.Coded;

public enum ArtifactStatus implements Coded {
    /** Its job succeeded, its hash matches the machine's, and it is neither empty nor unparsable. */
    VERIFIED,
    /** Kept from a job that failed or was stopped. It enters no verdict. */
    PARTIAL,
    /** Empty, unparsable, changed in transit, or a link. */
    UNUSABLE
}
