package dev.sagan.web.machine;

import dev.sagan.inbox.MachineLine;

public record StopPage(MachineLine machine) {}
