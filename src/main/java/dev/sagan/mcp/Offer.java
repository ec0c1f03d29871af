package dev.sagan.mcp;

import java.util.function.BiFunction;

/** A tool, whoever it is offered to. {@code C} is all that it knows of its caller. */
interface Offer<C, A extends Record> {
    String name();

    Tool.Effect effect();

    Class<A> arguments();

    BiFunction<C, A, Record> action();

    String description();
}
