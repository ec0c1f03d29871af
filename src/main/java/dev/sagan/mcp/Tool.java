package dev.sagan.mcp;

import java.util.List;
import java.util.function.BiFunction;

/** One of the owner's tools. Its record of arguments gives its schema, and what its action returns is sent as JSON. */
record Tool<A extends Record>(
        String name, Effect effect, Class<A> arguments, BiFunction<Call, A, Record> action, String description)
        implements Offer<Call, A> {
    /** Clients go by this when they decide what to ask their user about. */
    enum Effect {
        READS,
        ADDS,
        MAY_DISCARD
    }

    /** A component that offers tools. */
    interface Source {
        List<Tool<?>> tools();
    }
}
