package dev.sagan.mcp;

import dev.sagan.agents.AgentRun;
import java.util.List;
import java.util.function.BiFunction;

/** A tool for Sagan's own agents. It acts for the run that calls it, which no argument can change. */
record RunTool<A extends Record>(
        String name, Tool.Effect effect, Class<A> arguments, BiFunction<AgentRun, A, Record> action, String description)
        implements Offer<AgentRun, A> {
    /** A component that offers them. */
    interface Source {
        List<RunTool<?>> tools();
    }
}
