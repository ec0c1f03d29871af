package dev.sagan.artifacts;

import dev.sagan.platform.Coded;

public enum ArtifactStatus implements Coded {
    /** Its job succeeded, its hash matches the machine's, and it is neither empty nor unparsable. */
    VERIFIED,
    /** Kept from a job that failed or was stopped. It enters no verdict. */
    PARTIAL,
    /** Kept, but empty, unparsable or changed in transit. */
    UNUSABLE
}
