package dev.sagan.platform.process;

import java.util.List;

/** Files outside Sagan's home that no confined code may read. It is implemented where they are known. */
public interface KeptFromSandboxes {
    /** Throws a refusal, with the fix, if one of the folders holds such a file. */
    void requireOutside(List<String> readOnlyFolders);
}
