package dev.sagan.web.machine;

import dev.sagan.inbox.MachineLine;
import java.util.List;

/** The disks that the owner is asked about. */
public record DeletePage(List<MachineLine> machines) {}
