package dev.sagan.experiments;

/** How many characters a client may send, whether through the API or MCP. */
public final class TextLimits {
    public static final int BODY = 200_000;
    public static final int HYPOTHESIS = 50_000;
    public static final int PLAN = 1_000_000;
    public static final int PLANNER_REQUEST = 12_000;
    public static final int ANSWER = 20_000;
    public static final int MOVE_NOTE = 2000;
    public static final int MARKER_NAME = 120;

    private TextLimits() {}
}
