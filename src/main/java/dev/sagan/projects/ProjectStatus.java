package dev.sagan.projects;

import dev.sagan.platform.Coded;

public enum ProjectStatus implements Coded {
    ACTIVE,
    PAUSED,
    COMPLETED,
    ARCHIVED
}
