package dev.sagan.web.settings;

import dev.sagan.agents.AgentRun;
import java.util.List;

/** {@code limit} is the cap on parallel runs, as it was typed. */
public record AgentRunSettingsPage(String limit, List<AgentRun> keptClones) {}
